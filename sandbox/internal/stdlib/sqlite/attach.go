package sqlite

import (
	"regexp"
	"strings"
	"sync"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// A URI can choose SQLite's file system, and so the machine's own. So no name reaches SQLite
// unseen: an ATTACH, which VACUUM INTO also makes, has a literal or one parameter, and both are checked.

var (
	harmlessURI = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^file:[^?#\x00]*(\?((mode|cache|immutable|nolock)=\w*(&|$))*)?$`)
	})
	plainAttach = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^attach(\s+database)?\s*(''|\?\d*|[:@$]\w+)\s+as\s`)
	})
)

func isHarmless(name string) bool {
	return !strings.HasPrefix(name, "file:") || harmlessURI().MatchString(name)
}

// attachment is what the authorizer knows of the statement that is being prepared or run.
type attachment struct {
	// mayBeUnnamed allows an ATTACH whose name is empty, or not a literal.
	mayBeUnnamed, isRefused bool
}

// leadingWord returns a statement's first word in lower case, and the statement from there.
func leadingWord(sql string) (word, rest string) {
	for {
		switch sql = strings.TrimLeft(sql, " \t\r\n\f"); {
		case strings.HasPrefix(sql, "--"):
			_, sql, _ = strings.Cut(sql, "\n")
		case strings.HasPrefix(sql, "/*"):
			_, sql, _ = strings.Cut(sql[2:], "*/")
		default:
			end := strings.IndexFunc(sql+" ", func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
			return strings.ToLower(sql[:end]), sql
		}
	}
}

func mayBeUnnamed(word, sql string) bool {
	return word == "vacuum" || word == "attach" && plainAttach().MatchString(sql)
}

// checkName refuses a parameter of an ATTACH.
func (d *database) checkName(v o.Value) {
	if name, ok := o.As[*o.Str](v); !ok || !isHarmless(name.String()) {
		d.attachment.isRefused = true
		d.check(sqlite3.AUTH)
	}
}

func (d *database) authorize(action sqlite3.AuthorizerActionCode, first, second, schema, inner string) sqlite3.AuthorizerReturnCode {
	if action == sqlite3.AUTH_ATTACH && (!isHarmless(first) || first == "" && !d.attachment.mayBeUnnamed) {
		d.attachment.isRefused = true
		return sqlite3.AUTH_DENY
	}
	if d.authorizer == nil {
		return sqlite3.AUTH_OK
	}
	verdict, args := sqlite3.AUTH_DENY, []o.Value{o.Int(action)}
	for _, name := range []string{first, second, schema, inner} {
		if args = append(args, o.None); name != "" {
			args[len(args)-1] = o.NewStr(strings.ToValidUTF8(name, "\ufffd"))
		}
	}
	d.callBack(func(t *o.Thread) {
		if answer, ok := o.AsInt(t.Call(d.authorizer, args...)).(o.Int); ok {
			verdict = sqlite3.AuthorizerReturnCode(answer)
		}
	})
	return verdict
}
