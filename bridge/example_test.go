package bridge_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

// A session keeps its variables. Here a recording stands in for the workspace.
func Example() {
	host, err := bridge.New(bridge.Options{Replay: strings.NewReader(`{"call": "git", "result": {"branch": "main"}}`)})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	session, err := host.NewSession()
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	for _, code := range []string{`g = await git()`, `g["branch"].upper()`, `g["tag"]`} {
		switch result, err := session.Run(context.Background(), code); {
		case err != nil:
			log.Fatal(err)
		case result.Error != nil:
			fmt.Println(result.Error.Type, result.Error.Message)
		case result.Value != nil:
			fmt.Println(*result.Value)
		}
	}
	// Output:
	// 'MAIN'
	// KeyError 'tag'
}

// A function of your own takes and returns Go structs. Output is streamed as it is printed.
func Example_function() {
	type order struct {
		Item  string `json:"item"`
		Count int    `json:"count" default:"1"`
	}
	type quote struct {
		Total float64 `json:"total"`
	}
	price := builtins.Func("price", "What an order costs, in euros.", func(_ context.Context, in order) (quote, error) {
		return quote{Total: 2.5 * float64(in.Count)}, nil
	})
	host, err := bridge.New(bridge.Options{Functions: []builtins.Binding{price}})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	session, err := host.NewSession()
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	const code = `print(price("tea"), price("tea", count=4))`
	if _, err := session.Run(context.Background(), code, sandbox.Stream(os.Stdout, os.Stderr)); err != nil {
		log.Fatal(err)
	}
	// Output: {'total': 2.5} {'total': 10.0}
}
