package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/periscope/periscope/sandbox"
)

func Example() {
	session, err := sandbox.NewSession(sandbox.Config{Limits: sandbox.Limits{Timeout: 500 * time.Millisecond}})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	for _, source := range []string{"answer = 6 * 7", "while True: pass", "print(answer)"} {
		result, err := session.Run(context.Background(), source, sandbox.Stream(os.Stdout, os.Stderr))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Status)
	}
	// Output:
	// ok
	// limit
	// 42
	// ok
}

func ExampleFunction() {
	shout := sandbox.Function{Name: "shout", Doc: "shout(text)", Start: func(call sandbox.Call) (sandbox.Work, error) {
		var args []string
		if json.Unmarshal(call.Args, &args) != nil || len(args) != 1 || call.Keywords != nil {
			return nil, &sandbox.Exception{Type: "TypeError", Message: "shout() takes one string"}
		}
		return func(context.Context) (json.RawMessage, error) { return json.Marshal(strings.ToUpper(args[0])) }, nil
	}}
	session, err := sandbox.NewSession(sandbox.Config{Functions: []sandbox.Function{shout}})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	result, err := session.Run(context.Background(), "print(shout('ahoy'))\nshout(1)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Stdout)
	fmt.Println(result.Error.Type, "on line", result.Error.Line)
	// Output:
	// AHOY
	// TypeError on line 2
}
