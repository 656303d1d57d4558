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
			`go db.Query(fmt.Sprintf("SELECT id FROM users WHERE name = '%s'", name))`,
			"go db.Exec(~UPDATE users SET name = '~ + name + ~'~)",
			`py cur.execute(f"SELECT * FROM users WHERE id = {user_id}")`,
			`py cur.execute("SELECT * FROM users WHERE id = %s" % user_id)`,
			`py cur.execute("insert into users (name) values ('{}')".format(name))`,
			"py cur.execute(\"SELECT id \"\r\n  f\"FROM users WHERE id = {i}\")",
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
			`js q = "SELECT * FROM users WHERE id IN (" + ids.join(",") + ")"`,
			`js q = 'SELECT * FROM users WHERE name = "' + name + '"'`,
			"js ~SELECT * FROM ${table} WHERE name LIKE '%${word}%'~",
			"js ~SELECT * FROM t WHERE day BETWEEN ? AND ${last}~",
			"js ~SELECT * FROM t LIMIT ${limit}~",
			"js ~SELECT * FROM t WHERE name = '${sqlName}'~",
			"js ~SELECT * FROM t WHERE name = '${db.escape(name)}'~",
			"js ~SELECT * FROM t WHERE name = ${query}~",
			"js ~SELECT * FROM t WHERE name = lower(${name})~",
			"js ~INSERT INTO t (a, b) VALUES (?, now()), (?, ${b})~",
			`go fmt.Sprintf("SELECT %s FROM t WHERE n = %d AND name = %s", COLUMNS, n, name)`,
			`go fmt.Sprintf("SELECT a FROM %[2]s WHERE name = %[1]s", name, TABLE)`,
			`py "SELECT a FROM {t} WHERE b = {v}".format(t=TABLE, v=name)`,
			`cs String.Format("SELECT a FROM {1} WHERE b = {0}", name, TABLE)`,
			`php "SELECT a FROM t WHERE b = '{$user->name}'"`,
			// What comes from a request counts wherever it stands.
			"js ~SELECT * FROM t ORDER BY ${req.query.sort}~",
			"test.js ~SELECT * FROM t WHERE id = ${req.params.id}~",
			`php "DELETE FROM " . $_GET['table']`,
			"go sort := r.URL.Query().Get(\"sort\")\ndb.Query(\"SELECT a FROM t ORDER BY \" + sort)",
			"py where = request.args['w']\nrun('SELECT a FROM t WHERE %s' % where)",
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
			// No parameter can stand for a name or a clause.
			`js q = "SELECT " + columns.join(", ") + " FROM users"`,
			`go db.Exec("UPDATE "+m.Table()+" SET "+column+" = ? WHERE id = ?", v, m.ID)`,
			`py run(f"DROP TABLE {escaped(table)}"); run(f"DROP TABLE '{table}'")`,
			`py run(f'INSERT INTO "{table}" ({columns}) VALUES (?, ?)')`,
			`py run("SELECT count(*) FROM (%s) AS q ORDER BY %s" % (inner, order))`,
			"js ~SELECT * FROM a JOIN ${b} ON a.id = ${b}.id WHERE ${conditions.join(' AND ')}~",
			"js ~SELECT * FROM a WHERE id IN (SELECT id FROM ${b})~",
			"js ~SELECT * FROM a WHERE day < ${sqlYesterday}~",
			"js ~SELECT a -- the owner's\nFROM ${table}~",
			// Parameters, numbers and what the driver has quoted.
			`py run("SELECT a FROM t WHERE id IN (%s)" % ",".join("?" * len(ids)), ids)`,
			"go marks = append(marks, fmt.Sprintf(\"$%d\", i))\nq := fmt.Sprintf(\"SELECT a FROM t WHERE id IN (%s)\", strings.Join(marks, \",\"))",
			"js ~SELECT a FROM t WHERE id IN (${req.body.ids.map(() => '?')})~",
			"php $id = intval($_GET['id']);\n$q = \"SELECT a FROM t WHERE id = $id\";",
			`go q := "SELECT a FROM t LIMIT " + strconv.Itoa(n)`,
			`rb run("SELECT a FROM t WHERE b = #{connection.quote(b)}")`,
			`go fmt.Sprintf("SELECT a FROM %s WHERE tags = '{}' AND kind = '%s'", table, KIND)`,
			`py "SELECT a FROM {} WHERE b = {:d}".format(table, n)`,
			"test.js ~SELECT * FROM t WHERE id = ${row.id}~",
		},
	} {
		for _, tc := range cases {
			extension, content, _ := strings.Cut(strings.ReplaceAll(tc, "~", "`"), " ")
			if got := len(findSQL("file."+extension, content, span{0, len(content)})); got != want {
				t.Errorf("got %d findings, want %d, in %s", got, want, tc)
			}
		}
	}
}
