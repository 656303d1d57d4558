export const origin = 'https://shop.example';

// Answers the OAuth provider's callback. `query` is a URLSearchParams.
export function callback(query, session) {
  if (!session.state || query.get('state') !== session.state) {
    return { status: 403 };
  }
  return { status: 302, location: '/' };
}
