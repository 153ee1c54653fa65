package site

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
)

func TestOnlyFilledCommentsAreJoinedForWrapping(t *testing.T) {
	tag := regexp.MustCompile(`<[^>]*>`)
	long := "// " + strings.Repeat("word ", 14) + "<end>"
	for code, want := range map[string]string{
		"\t" + long + "\n\t// goes on.\n\tx := 1": "\t" + long + " goes on.\n\tx := 1\n",
		"// Short.\n// Another.":                  "// Short.\n// Another.\n",
		long + "\n//   - a list\n//\n// Next.":    long + "\n//   - a list\n//\n// Next.\n",
		long + "\n\t// deeper":                    long + "\n\t// deeper\n",
	} {
		shown := tag.ReplaceAllString(wrappable(highlight.Lines("go", code, nil)), "")
		assert.Equal(t, want, strings.ReplaceAll(shown, "&lt;end&gt;", "<end>"))
	}
}

func TestALongNameMayBreakAtItsJoints(t *testing.T) {
	const name = "UNetDriver::ServerReplicateActors_Prioritize()"
	const broken = "UNetDriver::<wbr>ServerReplicateActors_<wbr>Prioritize()"
	for _, opening := range []string{"<code>", "<header><span>"} {
		assert.Equal(t, opening+broken, withBreaks(opening+name))
	}
	for _, kept := range []string{"<pre><code>" + name, "<code>AActor.Role</code>"} {
		assert.Equal(t, kept, withBreaks(kept))
	}
}
