package walkthroughs

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const costsMethod = `# One client and 100 chests of 20 int properties, at 30 Hz. ` +
	`The chests take turns to change one property.
# Counted by "stat net" over 3 s. To measure again: go test ./walkthroughs -run Costs -update
changes a second,plain,push model,dormant
`

// TestCosts holds the charts of chapters 16 and 17 to what the engine does.
func TestCosts(t *testing.T) {
	t.Parallel()
	comparisons, traffic := costsMethod, costsMethod
	for _, rate := range []int{10, 30, 100, 300, 1000, 3000} {
		plain := measureChests(t, rate, "", "", "")
		pushed := measureChests(t, rate, "", "PushModel", "MarkPropertyDirty(P0)")
		dormant := measureChests(t, rate, "NetDormancy=DORM_DormantAll", "", "FlushNetDormancy()")
		assert.Equal(t, plain.bytes, pushed.bytes, "push model changes nothing on the wire")
		comparisons += fmt.Sprintf("%d,%d,%d,%d\n", rate, plain.comparisons, pushed.comparisons, dormant.comparisons)
		traffic += fmt.Sprintf("%d,%d,%d,%d\n", rate, plain.bytes, pushed.bytes, dormant.bytes)
	}
	for file, measured := range map[string]string{
		"../book/data/chest-comparisons.csv": comparisons, "../book/data/chest-bytes.csv": traffic,
	} {
		if *update {
			require.NoError(t, os.WriteFile(file, []byte(measured), 0o666))
		}
		recorded, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, string(recorded), measured, "if it should have changed, run `go test ./walkthroughs -update`")
	}
}

// A cost is what the server spends in a second.
type cost struct{ comparisons, bytes int }

func measureChests(t *testing.T, changesPerSecond int, defaults, tag, beforeWrite string) cost {
	const chests, seconds = 100, 3
	var members strings.Builder
	for i := range 20 {
		fmt.Fprintf(&members, "var P%d int Replicated %s\n", i, tag)
	}
	period := 30 * chests / changesPerSecond // in frames, for each chest
	var out bytes.Buffer
	c, err := NewConsole(&out)
	require.NoError(t, err)
	for _, entry := range []string{
		fmt.Sprintf("class Chest : Actor bReplicates %s {\n%svar Clock int\n"+
			"func Tick() { if HasAuthority() { Clock++; if Clock %% %d == 0 {\n%s\nP0++ } } }\n}",
			defaults, &members, period, beforeWrite),
		"new clients=1",
		fmt.Sprintf("for i := range %d { SpawnActor(Chest).Clock = i * %d / %[1]d }", chests, period),
		"run 1s", "stat net reset", fmt.Sprintf("run %ds", seconds), "stat net",
	} {
		out.Reset()
		require.NoError(t, c.Exec(t.Context(), entry), entry)
	}
	perSecond := func(pattern string) int {
		match := regexp.MustCompile(pattern).FindStringSubmatch(strings.ReplaceAll(out.String(), ",", ""))
		require.NotNil(t, match, out.String())
		n, err := strconv.Atoi(match[1])
		require.NoError(t, err)
		return n / seconds
	}
	return cost{perSecond(`made (\d+) property`), perSecond(`server → c1 +\d+ +(\d+)`)}
}
