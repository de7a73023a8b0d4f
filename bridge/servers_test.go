package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

func init() {
	if len(os.Args) == 3 && os.Args[1] == "tool-server" {
		serveTools(os.Args[2])
		os.Exit(0)
	}
}

// serveTools is an MCP server that writes its own JSON, so that nothing rounds or sorts it.
func serveTools(mood string) {
	if path := os.Getenv("PID_FILE"); path != "" {
		_ = os.WriteFile(path, []byte(strconv.Itoa(os.Getpid())), 0o600)
	}
	switch mood {
	case "crash":
		fmt.Fprintln(os.Stderr, "no database at", os.Getenv("TOKEN"))
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	}
	fmt.Println("starting up")
	pages := map[string]string{
		"": `"nextCursor":"2","tools":[{"name":"get-row","description":"Reads rows of a table.","inputSchema":{"properties":{"z":{},"a":{}}}},{"name":"get_row"}]`,
		"2": `"tools":[{"name":"get.row"},{"name":"import"},{"name":"2fa"},{"name":"env"},{"name":"fail"},{"name":"die"},{"name":"stall"},` +
			`{"name":"cancels"},{"name":"drop-table"},{"name":"send-mail","inputSchema":{"properties":{"to":{}}}}]`,
	}
	cancels := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			ID     json.RawMessage
			Method string
			Params struct {
				Cursor, Name string
				Arguments    json.RawMessage
			}
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		reply := func(result string) { fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":{%s}}`+"\n", request.ID, result) }
		text := func(text string) string { return fmt.Sprintf(`"content":[{"type":"text","text":%q}]`, text) }
		switch name := request.Params.Name; {
		case request.Method == "notifications/cancelled":
			cancels++
		case request.ID == nil, name == "stall":
		case request.Method == "initialize":
			reply(`"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"fake"}`)
		case request.Method == "tools/list":
			reply(pages[request.Params.Cursor])
		case request.Method != "tools/call":
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"unknown"}}`+"\n", request.ID)
		case name == "get-row":
			reply(text("unused") + `,"structuredContent":` + string(request.Params.Arguments))
		case name == "env":
			inner, _ := json.Marshal(os.Environ())
			reply(text(string(inner)))
		case name == "fail":
			reply(text("bad key "+os.Getenv("TOKEN")) + `,"isError":true`)
		case name == "die":
			os.Exit(4)
		case name == "cancels":
			reply(text(strconv.Itoa(cancels)))
		default:
			reply(text(name))
		}
	}
	if mood == "stubborn" {
		time.Sleep(time.Minute)
	}
}

type object = map[string]any

const token = `s3cret"<token>`

func toolServer(t *testing.T, mood string) object {
	self, err := os.Executable()
	require.NoError(t, err)
	return object{
		"command": self, "args": []string{"tool-server", mood}, "deny": []string{"drop_*"}, "ask": []string{"send-*"},
		"env": object{"TOKEN": token, "PID_FILE": filepath.Join(t.TempDir(), "pid")},
	}
}

func pidFile(server object) string { return server["env"].(object)["PID_FILE"].(string) }

func withServers(t *testing.T, options Options, servers object) Options {
	text, err := json.Marshal(object{"mcpServers": servers})
	require.NoError(t, err)
	options.Dir = folder(t, map[string]string{"tools.json": string(text)})
	options.ToolsFile = filepath.Join(options.Dir, "tools.json")
	return options
}

func TestAServersToolsAreCalledByName(t *testing.T) {
	t.Parallel()
	server := toolServer(t, "well")
	f := open(t, withServers(t, Options{}, object{"my-db": server, "git": toolServer(t, "well"), "list": toolServer(t, "well")}))
	assert.Contains(t, f.host.BriefPrompt(2048), "git_, list_, my_db")
	assert.Equal(t, "1", f.value("1"))
	assert.NoFileExists(t, pidFile(server), "nothing has needed it")

	assert.Equal(t, "['_2fa', 'cancels', 'die', 'env', 'fail', 'get_row', 'get_row_', 'get_row__', 'import_', 'send_mail', 'stall']", f.value("dir(my_db)"))
	assert.Equal(t, "{'z': 1152921504606846977, 'a': {'y': 1.0, 'b': None}}", f.value("my_db.get_row_(2**60 + 1, {'y': 1.0, 'b': None})"))
	assert.Equal(t, "['get_row', 'get.row', 'import', '2fa']", f.value("gather(my_db.get_row(), my_db.get_row__(), my_db.import_(), git_._2fa())"))
	assert.Equal(t, "RuntimeError: my-db.fail failed: bad key REDACTED", f.failure("my_db.fail()"))
	assert.Equal(t, "AttributeError: my_db has no tool 'drop_table'", f.failure("my_db.drop_table"))
	assert.Contains(t, f.failure("my_db.get_row_(q=1)\npass"), "unexpected keyword argument 'q'")
	assert.Contains(t, f.run("help(my_db.get_row_)").Stdout, "Reads rows of a table.")
	assert.Equal(t, "{'name': 'my_db.get_row_', 'signature': 'my_db.get_row_(z: Any = None, a: Any = None)', 'doc': 'Reads rows of a table.'}",
		f.value("find_tools('reading db tables')['tools'][0]"))
	assert.Equal(t, "[]", f.value("find_tools('drop')['tools']"))
	assert.Equal(t, "True", f.value(`
try: await asyncio.wait_for(my_db.stall(), 0.2)
except TimeoutError: pass
while await my_db.cancels() != "1": pass
True`))
}

func TestAServersSecretsReachNoSnippet(t *testing.T) {
	t.Setenv("HOST_ONLY", "of the host")
	t.Setenv("HOST_KEY", "key-from-the-host")
	server := toolServer(t, "well")
	server["env"].(object)["KEY"] = "x${HOST_KEY}"
	var recording bytes.Buffer
	f := open(t, withServers(t, Options{Record: &recording, Allow: []builtins.Capability{builtins.Files}}, object{"db": server}))
	assert.Equal(t, "[]", f.value("rg('TOKEN')['matches']"))
	assert.NotNil(t, f.run("cat('tools.json')").Error)
	seen := f.value("json.loads(await db.env())") + recording.String()
	assert.Contains(t, seen, "TOKEN=REDACTED")
	for _, secret := range []string{"s3cret", "HOST_ONLY", "key-from-the-host"} {
		assert.NotContains(t, seen, secret)
	}
}

func TestAskedToolsNeedApproval(t *testing.T) {
	t.Parallel()
	servers := object{"db": toolServer(t, "well")}
	assert.Equal(t, "PermissionError: db.send-mail needs the user's approval, and there is nobody to ask",
		open(t, withServers(t, Options{}, servers)).failure("db.send_mail('a')"))

	f := open(t, withServers(t, Options{Approve: func(_ context.Context, call ToolCall) (bool, error) {
		return call.String() == `db.send-mail {"to":"a\u202e"}`, nil
	}}, servers))
	assert.Equal(t, "'send-mail'", f.value(`db.send_mail("a\u202e")`))
	assert.Contains(t, f.failure("db.send_mail('b')"), "the user declined")
}

func TestABrokenServerCostsOnlyItself(t *testing.T) {
	t.Parallel()
	f := open(t, withServers(t, Options{}, object{
		"good": toolServer(t, "well"), "crash": toolServer(t, "crash"), "slow": toolServer(t, "hang"),
		"missing": object{"command": filepath.Join(t.TempDir(), "nothing")}, "unset": object{"command": "${NO_SUCH_SETTING}"},
	}))
	f.value("kept = 7")
	assert.Regexp(t, "the server crash did not start: .*exit status 3.*no database at REDACTED$", f.failure("crash.get_row()"))
	assert.Contains(t, f.failure("missing.get_row()"), "the server missing did not start")
	assert.Contains(t, f.failure("unset.get_row()"), "NO_SUCH_SETTING is not set")
	assert.Equal(t, "['TimeoutError', 'str']",
		f.value("[type(r).__name__ for r in await gather(asyncio.wait_for(slow.get_row(), 0.05), good.get_row(), return_exceptions=True)]"))
	assert.Regexp(t, "the server good has ended.*exit status 4", f.failure("good.die()"))
	assert.Equal(t, "(7, 'get_row')", f.value("kept, await good.get_row()"))
}

func TestTheWaitForAHungServerNamesIt(t *testing.T) {
	t.Parallel()
	f := open(t, withServers(t, Options{Limits: sandbox.Limits{MaxWait: 200 * time.Millisecond}}, object{"slow": toolServer(t, "hang")}))
	assert.Contains(t, f.failure("slow.get_row()"), "has no answer from slow")
}

func TestServersEndWithTheHost(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no signal 0")
	}
	t.Parallel()
	server := toolServer(t, "stubborn")
	f := open(t, withServers(t, Options{}, object{"db": server}))
	f.value("db.get_row()")
	text, err := os.ReadFile(pidFile(server))
	require.NoError(t, err)
	pid, err := strconv.Atoi(string(text))
	require.NoError(t, err)
	process, err := os.FindProcess(pid)
	require.NoError(t, err)
	require.NoError(t, process.Signal(syscall.Signal(0)))
	require.NoError(t, f.host.Close())
	assert.Error(t, process.Signal(syscall.Signal(0)))
}

func TestAReplayStartsNoServer(t *testing.T) {
	t.Parallel()
	const code = `
seen = [dir(db)[0], await db.get_row_(1), hasattr(db, "drop_table"), len(find_tools("row")["tools"])]
try: db.get_row_(q=1)
except TypeError: seen.append("refused")
seen`
	var recording bytes.Buffer
	want := open(t, withServers(t, Options{Record: &recording}, object{"db": toolServer(t, "well")})).value(code)
	assert.Equal(t, "['_2fa', {'z': 1}, False, 3, 'refused']", want)

	server := toolServer(t, "well")
	result := open(t, withServers(t, Options{Replay: &recording}, object{"db": server})).run(code)
	require.Nil(t, result.Error)
	assert.Equal(t, want, *result.Value)
	assert.Empty(t, result.Warnings)
	assert.NoFileExists(t, pidFile(server))
}

func TestServersOverHTTP(t *testing.T) {
	for _, isStateless := range []bool{false, true} {
		server := mcp.NewServer(&mcp.Implementation{Name: "remote"}, &mcp.ServerOptions{PageSize: 100})
		for i := range 500 {
			server.AddTool(&mcp.Tool{Name: fmt.Sprintf("tool-%d", i), InputSchema: object{"type": "object"}},
				func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
					header := request.Extra.Header
					return &mcp.CallToolResult{StructuredContent: json.RawMessage(fmt.Sprintf(`{"z":%s,"key":%q,"has_version":%t}`,
						request.Params.Arguments, header.Get("Authorization"), header.Get("Mcp-Protocol-Version") != ""))}, nil
				})
		}
		remote := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: isStateless}))
		t.Cleanup(remote.Close)
		f := open(t, withServers(t, Options{}, object{"far": object{"url": remote.URL + "/?key=in-the-url", "headers": object{"Authorization": "Bearer abcdefgh12"}}}))
		assert.Equal(t, "500", f.value("len(dir(far))"))
		assert.Equal(t, "{'z': {'n': 1152921504606846977}, 'key': 'REDACTED', 'has_version': True}", f.value("far.tool_499(n=2**60 + 1)"))
		assert.Equal(t, "'far.tool_42'", f.value("find_tools('tool 42')['tools'][0]['name']"))

		require.NoError(t, remote.Config.Close())
		failure := f.failure("far.tool_1()")
		assert.Contains(t, failure, "the server far ")
		assert.NotContains(t, failure, "in-the-url")
	}
}

func TestABadToolsFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"{\n,":                      "line 2 is not JSON",
		`{"servers": {}}`:           `"mcpServers"`,
		`{"mcpServers": {"a": {}}}`: `server "a": it needs either "command" or "url"`,
		`{"mcpServers": {"a": 1}}`:  "must be an object",
		`{"mcpServers": {"a": {"command": "x", "deny": "y"}}}`:    `"deny" has a JSON string`,
		`{"mcpServers": {"a": {"command": "x", "ask": ["["]}}}`:   "not a valid glob",
		`{"mcpServers": {"a": {"command": "x", "asks": ["y"]}}}`:  `"asks" would guard nothing`,
		`{"mcpServers": {"a": {"command": "x", "denyList": []}}}`: `"denyList" would guard nothing`,
		`{"deny": ["y"], "mcpServers": {"a": {"command": "x"}}}`:  "belong in a server's entry",
		`{"mcpServers": {"a": {"url": "x", "type": "ws"}}}`:       `can't be "ws"`,
	} {
		dir := folder(t, map[string]string{"tools.json": text})
		_, err := New(Options{Dir: dir, ToolsFile: filepath.Join(dir, "tools.json")})
		require.ErrorContains(t, err, want)
		assert.True(t, strings.Contains(err.Error(), "tools.json"))
	}
}
