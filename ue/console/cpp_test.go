package console_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/replbook/replbook/ue/console"
)

const (
	lampHeader = `#pragma once
/* 一盏灯 {
END
*/
UCLASS()
class GAME_API ALamp : public AActor
{
	GENERATED_BODY()
public:
	ALamp();
	UPROPERTY(ReplicatedUsing = OnRep_Lit) // 亮着吗？
	bool bLit;
	UFUNCTION()
	void OnRep_Lit();
	void Light() { bLit = true; }
};
`
	lampSource = `#include "Lamp.h"
ALamp::ALamp()
	: bLit{false}
{
	bReplicates = true;
}

#if !WITH_EDITOR
void ALamp::OnRep_Lit()
{
	Bulb->SetVisibility(bLit);
	UE_LOG(LogTemp, Log, TEXT("lit // %d"), bLit);
}
#endif

void ALamp::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ALamp, bLit);
}
`
)

// folders is memory that can list a folder.
type folders struct{ memory }

func (f folders) ReadDir(name string) ([]fs.DirEntry, error) {
	tree := fstest.MapFS{}
	for path := range f.memory {
		tree[path] = &fstest.MapFile{}
	}
	return tree.ReadDir(name)
}

func newLampRig(t *testing.T, encode func(string) string) rig {
	r := newRig(t, func(o *console.Options) { o.Files = folders{o.Files.(memory)} })
	r.files["My Game/Public/Lamp.h"] = []byte(encode(lampHeader))
	r.files["My Game/Private/Lamp.cpp"] = []byte(encode(lampSource))
	r.files["My Game/Intermediate/Lamp.h"] = []byte("{")
	return r
}

func (r rig) lightLamp() string {
	return r.run("spawn Lamp lamp", "lamp.Light()", "settle", "on c1 expect lamp.bLit", "why lamp.bLit c1")
}

func asItIs(text string) string { return text }

func TestCppLoadsAsPeopleSaveIt(t *testing.T) {
	clean := newLampRig(t, asItIs)
	want := clean.run("load My Game") + clean.lightLamp()
	for _, part := range []string{
		"Read 2 files: the class Lamp; " +
			"1 listed property", "My Game/Private/Lamp.cpp:11: skipped `Bulb->SetVisibility(bLit)`",
		"LogTemp: lit // 1", "Lamp.cpp:19: DOREPLIFETIME names it", "Lamp.h:15: the server's C++ last assigned it",
	} {
		assert.Contains(t, want, part)
	}
	must := func(text string, err error) string { require.NoError(t, err); return text }
	for name, encode := range map[string]func(string) string{
		"CRLF and a BOM": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
		"GBK": func(s string) string { return must(simplifiedchinese.GBK.NewEncoder().String(s)) },
	} {
		r := newLampRig(t, encode)
		assert.Equal(t, want, r.run(`load "My Game/Public/Lamp.h" "My Game/Private"`)+r.lightLamp(), name)
	}
}

func TestTheHistoryKeepsCpp(t *testing.T) {
	r := newLampRig(t, asItIs)
	assert.Contains(t, r.run("load My Game/Private/Lamp.cpp"), "ALamp is not declared yet")
	r.run("load My Game/Public/Lamp.h")
	want := r.lightLamp()
	r.run("save lamp.repl")
	saved := r.files["lamp.repl"]
	assert.Contains(t, string(saved), "load \"My Game/Public/Lamp.h\" <<END_\n"+lampHeader+"END_\n")

	other := newRig(t)
	require.NoError(t, other.RunScript(t.Context(), "lamp.repl", saved))
	other.run("save again.repl")
	assert.Equal(t, string(saved), string(other.files["again.repl"]))
	other.run("back 3")
	assert.Equal(t, want, other.lightLamp())
}

func TestCppCanBePasted(t *testing.T) {
	whole := newRig(t)
	whole.run(lampHeader + lampSource)
	assert.Contains(t, whole.lightLamp(), "paste1:27: skipped")

	byLine, entry := newRig(t), ""
	for line := range strings.Lines(lampHeader + lampSource) {
		if entry += line; !console.Incomplete(strings.TrimSuffix(entry, "\n")) {
			assert.NotContains(t, byLine.run(entry), "keeps the old")
			entry = ""
		}
	}
	assert.Contains(t, byLine.lightLamp(), "lit // 1")
	assert.Contains(t, byLine.run("void ALamp::OnRep_Lit() { UE_LOG(L, Log, TEXT(\"new\")); }"), "keeps the old Lamp")
	byLine.run("new")
	assert.Contains(t, byLine.lightLamp(), "L: new")

	err := newRig(t).RunScript(t.Context(), "bad.repl", []byte("step\nUCLASS()\nclass ALamp : public AActor\n{\n"))
	assert.EqualError(t, err, "bad.repl:4: this { is never closed with }")
}

func TestCppTravels(t *testing.T) {
	r := newRig(t)
	r.run(`UCLASS() class AGate : public AActor {
		void Pass() { GetWorld()->ServerTravel(UGameplayStatics::ParseOption(TEXT("?To=Moon"), TEXT("To"))); }
		void Leave() { UGameplayStatics::OpenLevel(this, "Mars"); }
	};`, "spawn Gate gate")
	assert.Contains(t, r.run("gate.Pass()"), `no map called "Moon"`)
	assert.Contains(t, r.run("gate.Leave()", "step"), `Mars`)
}

func BenchmarkLoadCpp(b *testing.B) {
	const perClass = 100 // lines
	for _, lines := range []int{20_000, 200_000} {
		files := folders{memory{}}
		for i := range lines / perClass {
			named := strings.NewReplacer("Lamp", fmt.Sprint("Lamp", i))
			source := lampSource
			for n := 0; strings.Count(lampHeader+source, "\n") < perClass; n++ {
				source += fmt.Sprintf("float ALamp::Dim%d(float By, const FVector& At)\n{\n"+
					"\tif (HasAuthority() && At.Z > 0)\n"+
					"\t{\n\t\tbLit = FMath::Clamp(By * 2, 0.f, 1.f) > Bulb->Intensity;\n\t}\n"+
					"\treturn By + At.Size();\n}\n", n)
			}
			files.memory[named.Replace("Source/Lamp.h")] = []byte(named.Replace(lampHeader))
			files.memory[named.Replace("Source/Lamp.cpp")] = []byte(named.Replace(source))
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c, err := console.New(console.Options{Files: files})
				require.NoError(b, err)
				require.NoError(b, c.Exec(b.Context(), "load Source"))
				require.NoError(b, c.Exec(b.Context(), "spawn Lamp7 lamp"))
			}
		})
	}
}

func TestEditKeepsCpp(t *testing.T) {
	r := newRig(t, func(o *console.Options) {
		o.Editor = func(script []byte) ([]byte, error) {
			return bytes.Replace(script, []byte("bLit{false}"), []byte("bLit{true}"), 1), nil
		}
	})
	r.files["Lamp.h"], r.files["Lamp.cpp"] = []byte(lampHeader), []byte(lampSource)
	r.run("load Lamp.h Lamp.cpp", "spawn Lamp lamp", "settle")
	clear(r.files)
	r.run("edit", "on c1 expect lamp.bLit")
	assert.Contains(t, r.run("cpp Lamp"), "// 亮着吗？")
}

func TestAClassDeclaredAgainDropsWhatItNoLongerHas(t *testing.T) {
	const bell = "UCLASS()\nclass ABell : public AActor { int32 Rings = 0; %s };"
	r := newRig(t)
	r.run(fmt.Sprintf(bell, "void BeginPlay() override;"), "void ABell::BeginPlay() { ++Rings; }")
	r.run("spawn Bell bell", "expect bell.Rings == 1")
	r.run(fmt.Sprintf(bell, "void BeginPlay() override; bool bCracked;"), "new")
	r.run("spawn Bell bell", "expect bell.Rings == 1")
	r.run(fmt.Sprintf(bell, ""), "new", "spawn Bell bell", "expect bell.Rings == 0")
}

func TestPrintedFilesLoadAndPassTheCheck(t *testing.T) {
	r := newRig(t)
	r.run("enum Phase { Shut, Ajar }", "struct Latch { Code int }", `class Door : Actor bReplicates {
		var State Phase Replicated PushModel COND_SkipOwner
		var Latches []Latch Replicated FastArray
		func Open() { State = Ajar; MarkPropertyDirty(State); SetTimer(Bolt, 1) }
		func Bolt() { Latches = append(Latches, Latch{7}); MarkItemDirty(Latches[0]) }
	}`)
	header, source, _ := strings.Cut(r.run("cpp Door"), "// Door.cpp")
	assert.Contains(t, header, `#include "Net/Serialization/FastArraySerializer.h"`)
	assert.Contains(t, source, `#include "Net/UnrealNetwork.h"`)

	r = newRig(t)
	r.files["Door.h"], r.files["Door.cpp"] = []byte(header), []byte(source)
	assert.Contains(t, r.run("load Door.h Door.cpp", "check"), "No mistake found")
	r.run("spawn Door door", "door.Open()", "run 2s", "on c1 expect door.State == Ajar && door.Latches[0].Code == 7")
}

func TestCodeThatWouldFailIsStillPrinted(t *testing.T) {
	r := newRig(t)
	r.run("class Odd : Actor { var N int; func F() { N = append(N, 1); for _, x := range N { x.Go() } } }")
	assert.Contains(t, r.run("cpp Odd"), "X->Go();")
}
