package site

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
> UPROPERTY(Replicated) int32 Round;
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

	const wrong = "# X\n\n~~~cpp wrong\nUCLASS() class AMap : public AActor { UPROPERTY(Replicated) TMap<int, int> M; };\n~~~"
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
