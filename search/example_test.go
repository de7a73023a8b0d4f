package search_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/periscope/periscope/search"
	"github.com/periscope/periscope/search/searchtest"
)

func ExampleClient_Papers() {
	// A program would take its Config from search.ConfigFromEnv(os.Getenv).
	fake := httptest.NewServer(&searchtest.Arxiv{})
	defer fake.Close()
	client, err := search.New(search.Config{ArxivURL: fake.URL}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	result := client.Papers(context.Background(), "piles of sand", search.PapersOptions{MaxResults: new(5), Sort: "submittedDate"})
	if result.Error != nil {
		fmt.Println(result.Error.Reason, result.Error.Message)
		return
	}
	for _, paper := range result.Citations {
		fmt.Println(paper.Title, paper.URL)
	}
	// Output:
	// Piles of Wet Sand https://arxiv.org/abs/2503.90002v1
	// Avalanches in Sand Piles https://arxiv.org/abs/2401.90001v2
}
