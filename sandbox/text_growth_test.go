package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In process there is no watchdog, so only the modules' own size checks can end these.
func TestTextModulesCheckWhatTheyGrow(t *testing.T) {
	session := open(t, Config{InProcess: true, Limits: Limits{Memory: 8 << 20}})
	valueOf(t, session, "import configparser, csv, difflib, io, itertools\nbig = 'x' * 10**5")
	for _, source := range []string{
		`re.sub("", big, big)`,
		`re.match("(?:(x)|y)*z", big * 10 + "z")`,
		`re.findall("()" * 100, big)`,
		`json.dumps([big] * 10**5)`,
		`io.StringIO().writelines(itertools.repeat(big))`,
		`csv.writer(io.StringIO()).writerow(itertools.repeat(big))`,
		`difflib.SequenceMatcher(None, "", itertools.repeat("x"))`,
		`configparser.ConfigParser({"k0": big} | {f"k{i + 1}": f"%(k{i})s" * 20 for i in range(8)})["DEFAULT"]["k8"]`,
	} {
		result := run(t, session, source)
		require.NotNil(t, result.Error, source)
		assert.Equal(t, "MemoryError", result.Error.Type, source)
	}
}
