// Old bookmarks still lead to the password form; send them on to OAuth.
export function login(query) {
  const hint = new URLSearchParams({ login_hint: query.get('user') ?? '' });
  return { status: 301, location: `/auth/start?${hint}` };
}
