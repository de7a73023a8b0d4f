// Embed runs a snippet from Go, against the repository in the current folder.
package main

import (
	"context"
	"log"
	"os"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/sandbox"
)

func main() {
	host, err := bridge.New(bridge.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	session, err := host.NewSession()
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	result, err := session.Run(context.Background(), `print("on", git()["branch"])`, sandbox.Stream(os.Stdout, os.Stderr))
	if err != nil || result.Error != nil {
		log.Fatal(err, result.Error)
	}
}
