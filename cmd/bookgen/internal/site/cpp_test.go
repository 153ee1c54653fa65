package site

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
)

const pageOfCpp = `# X

~~~cpp
UCLASS()
class ADoor : public AActor
{
    GENERATED_BODY()
    UPROPERTY(Replicated) bool bOpen = false;
    UFUNCTION(Server, Reliable) void ServerOpen();
    void Knock(int32 Times);
};
~~~

~~~cpp
void ADoor::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
    Super::GetLifetimeReplicatedProps(OutLifetimeProps);
    DOREPLIFETIME(ADoor, bOpen);
}
void ADoor::ServerOpen_Implementation() { bOpen = true; }
~~~

> ~~~cpp
> class UNetDriver; UPROPERTY(Replicated) int32 Round;
> if (Door) { Door->ServerOpen(); }
> ~~~
`

func TestBrokenCppFailsTheBuild(t *testing.T) {
	draft := func(text string) (string, error) {
		in := sample(t, map[string]string{"book/03-x.md": text})
		in.Only = []string{"03-"}
		files, err := Build(in)
		return string(files["03-x.html"]), err
	}
	_, err := draft(pageOfCpp)
	require.NoError(t, err)
	for _, mistake := range [][3]string{
		{"bOpen = true; }", "bOpen = true;", "20: this { is never closed"},
		{"bOpen = true;", "bOpen = true", "20: this cannot be read"},
		{"bOpen = false;", "bOpen = false", "8: this cannot be read"},
		{"void ServerOpen();", "void ServerOpen()", "10: this cannot be read"},
		{"\n};", "\n}", "11: this cannot be read"},
		{"Door->ServerOpen", "Door->>ServerOpen", "25: this cannot be read"},
		{"ADoor::ServerOpen_", "ADoor::ServerShut_", "20: ADoor does not declare ServerShut_Implementation"},
		{"(ADoor, bOpen)", "(ADoor, bOpne)", "18: ADoor does not declare bOpne"},
		{"DOREPLIFETIME(ADoor, bOpen);", "", "8: bOpen is tagged to replicate, but"},
	} {
		_, err := draft(strings.Replace(pageOfCpp, mistake[0], mistake[1], 1))
		assert.ErrorContains(t, err, "book/03-x.md:"+mistake[2])
	}

	const wrong = "# X\n\n~~~cpp wrong\n" +
		"UCLASS() class AMap : public AActor { UPROPERTY(Replicated) TMap<int, int> M; };\n~~~"
	shown, err := draft(wrong)
	require.NoError(t, err)
	assert.Contains(t, shown, "Unreal C++, with a mistake")
	_, err = draft(strings.Replace(wrong, " wrong", "", 1))
	assert.ErrorContains(t, err, "book/03-x.md:4: ")
}

func TestTheBooksCppLoads(t *testing.T) {
	b := &builder{Inputs: Inputs{Tree: os.DirFS("../../../..")}, bySource: map[string]*page{}}
	require.NoError(t, b.findPages())
	require.NoError(t, b.checkCpp(b.pages))
	assert.NoError(t, b.report())
}

func TestATranscriptShowsItsClassesInBothSyntaxes(t *testing.T) {
	const lesson = "# X\n\n```repl declared\nserver> struct Lock { Code int }\n" +
		"server> class Door : Actor {\n    var Latch Lock\n}\nserver> class Lamp : Actor {}\n```\n\n" +
		"```repl spawned\nserver> spawn Door door\n  server       door spawned (Door)\n```\n\n" +
		"```repl used\nserver> door.Latch.Code = 1\n```\n"
	page := func(blocks ...string) string {
		text := "# X"
		for _, block := range blocks {
			text += "\n\n[Transcript: " + block + "](../walkthroughs/03-x.md)"
		}
		in := sample(t, map[string]string{"walkthroughs/03-x.md": lesson, "book/03-x.md": text})
		in.Only, in.Record = []string{"book/03-"}, record.Lesson
		return string(build(t, in)["03-x.html"])
	}
	folded := stripTags(page("used"))
	for _, want := range []string{"Declared earlier: Lock, Door", "class ADoor : public AActor", "class Door : Actor"} {
		assert.Contains(t, folded, want)
	}
	assert.NotContains(t, folded, "Lamp")

	shown := page("declared", "used")
	assert.Contains(t, stripTags(shown), "class ALamp : public AActor")
	assert.Contains(t, shown, `<input type="checkbox">`)
	assert.NotContains(t, shown, "Declared earlier")
	assert.Contains(t, page("declared prompt"), `<input type="checkbox" checked>`)
}
