package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

const endlessRows = "with recursive n(i) as (select 1 union all select i + 1 from n) "

func TestSQLiteObeysTheTimeLimit(t *testing.T) {
	t.Parallel()
	session := open(t, Config{Limits: Limits{Timeout: time.Second}})
	valueOf(t, session, "import sqlite3\ndb = sqlite3.connect(':memory:')\ndef spin():\n  while True: pass\ndb.create_function('spin', 0, spin)")
	for _, query := range []string{endlessRows + "select count(*) from n", "select spin()"} {
		assert.Equal(t, "TimeLimit", failureOf(t, session, fmt.Sprintf("try: db.execute(%q)\nexcept BaseException: pass", query)).Type)
		assert.Equal(t, "(1,)", valueOf(t, session, "db.execute('select 1').fetchone()"))
	}
}

func TestSQLiteObeysTheMemoryLimit(t *testing.T) {
	t.Parallel()
	session := open(t, Config{Limits: Limits{Memory: 32 << 20}})
	valueOf(t, session, "import sqlite3\ndb = sqlite3.connect(':memory:')\ndb.execute('create table t(a)')")
	for _, query := range []string{
		"insert into t " + endlessRows + "select zeroblob(100000) from n",
		"select hex(zeroblob(100000000))",
		endlessRows + "select zeroblob(10000) from n order by -i",
	} {
		assert.Regexp(t, "MemoryError|disk is full", failureOf(t, session, fmt.Sprintf("db.execute(%q)", query)).Traceback, query)
		assert.Equal(t, "(0,)", valueOf(t, session, "db.execute('select count(*) from t').fetchone()"))
	}
	assert.Contains(t, failureOf(t, session, "kept = [sqlite3.connect(':memory:') for _ in range(1000)]").Message, "too many open connections")
	valueOf(t, session, "sqlite3.connect(':memory:').close()")

	// Each reset must give the connections' address space back.
	for range 100 {
		require.NoError(t, session.Reset(t.Context()))
		valueOf(t, session, "import sqlite3; db = sqlite3.connect(':memory:')")
	}
}

// In the host's process nothing else would stop SQLite's own file system.
func TestSQLiteStaysInsideTheFileSystem(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.db")
	session := open(t, Config{InProcess: true, Files: vfstest.New(t, nil)})
	valueOf(t, session, fmt.Sprintf("import sqlite3\npath = %q\nuri = f'file:{path}?vfs=os'\ndb = sqlite3.connect(':memory:')", outside))
	for source, want := range map[string]string{
		"sqlite3.connect(uri, uri=True)":                                        "NotImplementedError",
		"sqlite3.connect('/etc/a.db')":                                          "OperationalError",
		"db.execute(\"attach '/etc/a.db' as a\")":                               "OperationalError",
		"db.execute(\"vacuum into '/etc/a.db'\")":                               "OperationalError",
		"db.execute(f\"attach '{uri}' as a\")":                                  "DatabaseError",
		"db.executescript(f\"select 1; attach '{uri}' as a\")":                  "DatabaseError",
		"db.execute('attach ? as a', [uri])":                                    "DatabaseError",
		"db.execute('/**/ ATTACH :u AS a', {'u': uri.encode()})":                "DatabaseError",
		"db.execute('attach ? as a', [f'file:{path}?%76fs=os'])":                "DatabaseError",
		"db.execute('attach ? || ? as a', [uri[:2], uri[2:]])":                  "DatabaseError",
		"db.execute('; attach ? as a', [uri])":                                  "DatabaseError",
		"db.execute('vacuum into ? || ?', [uri[:2], uri[2:]])":                  "DatabaseError",
		"db.set_authorizer(lambda *_: 0); db.execute(f\"attach '{uri}' as a\")": "DatabaseError",
	} {
		assert.Equal(t, want, failureOf(t, session, source).Type, source)
		assert.NoFileExists(t, outside, source)
	}
	assert.Equal(t, "PermissionError", failureOf(t, open(t, Config{}), "import sqlite3; sqlite3.connect('a.db')").Type)
}

func TestOnlyCommitsReachADatabaseFile(t *testing.T) {
	folder := vfstest.New(t, nil)
	session := open(t, Config{Files: folder})
	valueOf(t, session, "import sqlite3\nsqlite3.connect('a.db').execute('create table t(a)')")
	committed := contentOf(t, folder, "a.db")

	valueOf(t, session, fmt.Sprintf("db = sqlite3.connect('a.db')\ndb.execute('insert into t %s select zeroblob(10000) from n limit 1000').rowcount", endlessRows))
	entries, err := os.ReadDir(folder.Real(vfstest.Project))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
	assert.Equal(t, committed, contentOf(t, folder, "a.db"))

	// A connection that is let go of gives up its lock.
	assert.Equal(t, "(1,)", valueOf(t, session, "del db\nwith sqlite3.connect('a.db') as db: db.execute('insert into t values(1)')\ndb.execute('select count(*) from t').fetchone()"))

	require.NoError(t, os.WriteFile(folder.Real("/project/a.db-wal"), []byte("changes"), 0o644))
	assert.Contains(t, failureOf(t, session, "sqlite3.connect('a.db')").Traceback, "its -wal file holds changes")
}
