package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

// fakeExa has a key, since calls without one are paced.
func fakeExa(t *testing.T) *searchtest.Exa {
	exa := searchtest.NewExa(t)
	t.Setenv("EXA_MCP_URL", exa.URL)
	t.Setenv("EXA_API_KEY", "key-for-the-loopback-fake")
	return exa
}

func TestEachSampleReplyThroughTheWorker(t *testing.T) {
	outcomes := searchtest.Outcomes()
	require.NotEmpty(t, outcomes)
	for name, want := range outcomes {
		t.Run(name, func(t *testing.T) {
			exa, arxiv := fakeExa(t), searchtest.NewArxiv(t)
			t.Setenv("ARXIV_API_URL", arxiv.URL)
			t.Setenv("XDG_CACHE_HOME", t.TempDir())
			builtin, service := "search_web", exa.Script
			if strings.HasPrefix(name, "arxiv-") {
				builtin, service = "search_papers", arxiv.Script
			} else if name == "exa-code.sse" {
				builtin = "search_code"
			}
			service(searchtest.Sample(name))

			result := open(t, Options{}).run(fmt.Sprintf(`print(json.dumps(await %s("gardens")))`, builtin))
			require.Nil(t, result.Error)
			var got search.Result
			require.NoError(t, json.Unmarshal([]byte(result.Stdout), &got))
			assert.Equal(t, builtin, got.Op)
			if want.Reason == "" {
				assert.Equal(t, append([]search.Citation{}, want.Citations...), got.Citations)
				assert.Nil(t, got.Error)
				assert.Empty(t, result.Warnings)
				return
			}
			require.NotNil(t, got.Error)
			assert.Equal(t, want.Reason, got.Error.Reason)
			require.Len(t, got.Citations, 1)
			assert.True(t, got.Citations[0].IsError)
			assert.Equal(t, got.Error.Message, got.Citations[0].Excerpt)
			assert.Equal(t, []string{builtin + " failed (" + want.Reason + "): " + got.Error.Message}, result.Warnings)
		})
	}
}

func TestGatheredSearchesOverlap(t *testing.T) {
	var arrived atomic.Int32
	allHere := make(chan struct{})
	reply := searchtest.Sample("exa-web-current.sse")
	reply.Before = func(ctx context.Context) {
		if arrived.Add(1) == 3 {
			close(allHere)
		}
		select {
		case <-allHere:
		case <-ctx.Done():
		}
	}
	fakeExa(t).Script(reply)
	assert.Equal(t, "[('a', 4), ('b', 4), ('c', 4)]", open(t, Options{}).value(
		`[(r["query"], r["citation_count"]) for r in await gather(*[search_web(q) for q in "abc"])]`))
}

func TestCancellingASnippetCancelsItsRequests(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp, assigned := make(chan struct{}), make(chan struct{})
	fakeExa(t).Script(searchtest.Reply{Before: func(request context.Context) {
		<-assigned
		cancel()
		<-request.Done()
		close(hungUp)
	}})
	t.Setenv("EXA_MCP_TIMEOUT_MS", "3600000")
	s := open(t, Options{})
	result, err := s.Run(ctx, "found = search_web('slow')\nprint()\nawait found",
		sandbox.Stream(onWrite(sync.OnceFunc(func() { close(assigned) })), nil))
	require.NoError(t, err)
	require.NotNil(t, result.Error)
	assert.Equal(t, "KeyboardInterrupt", result.Error.Type)
	<-hungUp
	assert.Equal(t, "'cancelled'", s.value(`found["error"]["reason"]`))
}

func TestFiftySearchesASnippet(t *testing.T) {
	exa := fakeExa(t)
	s := open(t, Options{})
	assert.Equal(t, "RuntimeError: a snippet may search at most 50 times", s.failure("for n in range(60):\n    await search_code(str(n))"))
	assert.Len(t, exa.Calls(), 50)
	assert.Equal(t, "3", s.value(`search_code("again")["citation_count"]`))
}

func TestABadSearchSettingTroublesOnlySearches(t *testing.T) {
	t.Setenv("EXA_MCP_TIMEOUT_MS", "soon")
	s := open(t, Options{})
	assert.Equal(t, "2", s.value("1 + 1"))
	assert.Contains(t, s.failure(`await search_web("q")`), "EXA_MCP_TIMEOUT_MS")
	assert.Contains(t, fmt.Sprint(s.run(`unused = search_web("q")`)), "EXA_MCP_TIMEOUT_MS")
}

func TestAReplayRunsTasksInTheRecordedOrder(t *testing.T) {
	const snippet = `
log = []
async def look(search, *queries):
    for query in queries:
        log.append("ask " + query)
        await search(query)
        log.append("got " + query)
await gather(look(search_papers, "slow"), look(search_web, "quick", "later"), asyncio.sleep(0))
log`
	exa, arxiv := fakeExa(t), searchtest.NewArxiv(t)
	t.Setenv("ARXIV_API_URL", arxiv.URL)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	slow := searchtest.Sample("arxiv-empty.xml")
	slow.Before = func(ctx context.Context) {
		for len(exa.Calls()) < 2 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Second)
	}
	arxiv.Script(slow)
	exa.Script(searchtest.Sample("exa-empty.sse"), searchtest.Sample("exa-empty.sse"))
	var recording bytes.Buffer
	want := open(t, Options{Record: &recording}).value(snippet)
	require.Equal(t, "['ask slow', 'ask quick', 'got quick', 'ask later', 'got later', 'got slow']", want)

	for range 20 {
		assert.Equal(t, want, open(t, Options{InProcess: true, Replay: strings.NewReader(recording.String())}).value(snippet))
	}
	// A script that no longer makes the overtaking searches still gets its answer.
	assert.Equal(t, "0", open(t, Options{Replay: strings.NewReader(recording.String())}).value(`search_papers("slow")["citation_count"]`))
	unordered := regexp.MustCompile(`,"finished":\d+`).ReplaceAllString(recording.String(), "")
	assert.Equal(t, "['ask slow', 'got slow', 'ask quick', 'got quick', 'ask later', 'got later']",
		open(t, Options{Replay: strings.NewReader(unordered)}).value(snippet))
}

func TestTheHelpOfSearchCodeSaysHowToNarrowIt(t *testing.T) {
	help := open(t, Options{}).run("help(search_code)").Stdout
	assert.Contains(t, strings.Join(strings.Fields(help), " "), "put site:github.com or a repository's name in the query")
}
