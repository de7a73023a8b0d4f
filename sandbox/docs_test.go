package sandbox

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualListsExactlyTheModules(t *testing.T) {
	manual, err := os.ReadFile("../docs/python.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(manual), "## Modules")
	table, _, _ := strings.Cut(section, "\n## ")
	var listed []string
	for _, match := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(table, -1) {
		listed = append(listed, match[1])
	}
	assert.ElementsMatch(t, Modules(), listed)

	session := open(t, Config{InProcess: true})
	for _, module := range listed {
		valueOf(t, session, "import "+module)
	}
}
