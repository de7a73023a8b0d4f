package builtins_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/periscope/periscope/builtins"
)

// Pass the binding to bridge.Options.Functions. Its types are all that its description needs.
func ExampleFunc() {
	type query struct {
		Name  string `json:"name"`
		Limit int    `json:"limit" default:"10"`
	}
	type ticket struct {
		ID    int     `json:"id"`
		Owner *string `json:"owner"`
	}
	tickets := builtins.Func("tickets", "Open tickets that mention name.", func(context.Context, query) ([]ticket, error) {
		return []ticket{{ID: 7}}, nil
	})

	table, err := builtins.NewTable(nil, []builtins.Binding{tickets})
	if err != nil {
		log.Fatal(err)
	}
	stubs := table.Stubs()
	fmt.Print(stubs[strings.Index(stubs, "class"):])
	// Output:
	// class Ticket(TypedDict):
	//     id: int
	//     owner: str | None
	//
	// async def tickets(name: str, limit: int = 10) -> list[Ticket]:
	//     """Open tickets that mention name.
	//     """
}
