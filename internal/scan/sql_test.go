package scan

import (
	"strings"
	"testing"
)

func TestSQL(t *testing.T) {
	// Each case is a file's extension and its content, with ~ for a backquote.
	for want, cases := range map[int][]string{
		1: {
			`js db.query("SELECT * FROM users WHERE id = " + id)`,
			`js db.query('select name from users where name = \'' + name + '\'')`,
			"js db.query(~\n  SELECT id\n  FROM users WHERE id = ${req.params.id}~)",
			"ts const q = id => ~DELETE FROM users WHERE id = ${id}~",
			`js q += " AND name = '" + name + "'"`,
			`js q = "SELECT " + columns.join(", ") + " FROM users"`,
			`go db.Query(fmt.Sprintf("SELECT id FROM users WHERE name = '%s'", name))`,
			"go db.Exec(~UPDATE users SET name = '~ + name + ~'~)",
			`py cur.execute(f"SELECT * FROM users WHERE id = {user_id}")`,
			`py cur.execute("SELECT * FROM users WHERE id = %s" % user_id)`,
			`py cur.execute("insert into users (name) values ('{}')".format(name))`,
			"py cur.execute(\"SELECT id \"\r\n  f\"FROM users WHERE id = {i}\")",
			"py cur.execute(f\"\"\"\n  DROP TABLE {table}\n\"\"\")",
			"java s = \"SELECT id \" +\n  \"FROM users \"\n  + \"WHERE id = \" + request.getParameter(\"id\");",
			`java b.append("SELECT id FROM users WHERE id = ").append(id);`,
			`java String.format("DELETE FROM users WHERE id = %s", id)`,
			`cs var q = $"Select * From Users Where Id = {id}";`,
			`php $db->query("SELECT * FROM users WHERE id = $id");`,
			`PHP $db->query('SELECT * FROM users WHERE id = ' . $_GET['id']);`,
			`rb db.execute("SELECT * FROM users WHERE id = #{id}")`,
			`kt query("SELECT * FROM users WHERE id = ${user.id}")`,
			`scala s"SELECT * FROM users WHERE id = $id"`,
			`swift run("SELECT * FROM users WHERE id = \(id)")`,
			`rs format!("SELECT * FROM users WHERE id = {}", id)`,
			`c snprintf(q, sizeof(q), "SELECT * FROM users WHERE name = '%s'", name);`,
		},
		0: {
			`js db.query("SELECT * FROM users WHERE id = ?", [a + b])`,
			`js db.query("SELECT id " + "FROM users WHERE id = $1", [id])`,
			"js sql~SELECT * FROM users WHERE id = ${id}~",
			"ts prisma.$queryRaw<User[]>~SELECT * FROM users WHERE id = ${id}~",
			"js ~SELECT * FROM ${TABLE} WHERE id IN (${placeholders})~",
			`js q = "SELECT * FROM " + Tables.USERS + " WHERE id IN (" + ids.map(() => "?").join(",") + ")"`,
			`js alert("Select a file from " + folder)`,
			`js alert("Select one from " + list + " where it fits")`,
			`js log("delete from cache failed: " + err); log("Update " + name + " set to " + value)`,
			`js log("insert into queue " + name); log("create table " + name + " failed"); s = "and " + n + " more"`,
			`js // never write "SELECT * FROM users WHERE id = " + id`,
			`md Never write "SELECT * FROM users WHERE id = " + id.`,
			`go q += " AND name = $" + strconv.Itoa(n)`,
			`go fmt.Sprintf("SELECT id FROM users WHERE id = $%d LIMIT %d", n, limit)`,
			`py cur.execute("SELECT * FROM users WHERE id = %s", (user_id,))`,
			`py cur.execute("SELECT * FROM users WHERE id = %(id)s AND tags = '{}'", values)`,
			`java @Select("SELECT * FROM users WHERE id = #{id}")`,
			`php $db->prepare('SELECT * FROM users WHERE id = :id AND p = "$x"');`,
			`scala sql"SELECT * FROM users WHERE id = $id"`,
			`js "SELECT * FROM users WHERE id = `,
			`js "SELECT * FROM users" +`,
			`js "SELECT \`,
		},
	} {
		for _, tc := range cases {
			extension, content, _ := strings.Cut(strings.ReplaceAll(tc, "~", "`"), " ")
			if got := len(findSQL("file."+extension, content)); got != want {
				t.Errorf("got %d findings, want %d, in %s", got, want, tc)
			}
		}
	}
}

func TestSQLIsFoundOnTheLineThatWasAdded(t *testing.T) {
	const start = "q = 'SELECT id FROM users '\n"
	findings := must(must(New(contract)).Added(t.Context(), "a.js", []byte(start), []byte(start+"  + 'WHERE id = ' + id\n")))
	if got := places(findings); got != RuleSQL+":2" {
		t.Errorf("got %q", got)
	}
}
