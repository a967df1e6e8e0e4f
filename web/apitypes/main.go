// Command apitypes prints the OpenAPI document from which the UI's types are generated.
package main

import (
	"log"
	"os"

	"github.com/runnelhq/runnel/host/api"
)

func main() {
	document, err := api.ReplyDocument()
	if err == nil {
		_, err = os.Stdout.Write(document)
	}
	if err != nil {
		log.Fatal(err)
	}
}
