package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/text"
)

func check(t testing.TB, name, src string) *Report {
	t.Helper()
	file, err := cpp.Parse(decl.Pos{File: name, Line: 1}, src)
	if err != nil {
		t.Fatal(err)
	}
	return Run([]*cpp.File{file}, ue.NewClasses(), filepath.Base(name) == "iris.cpp")
}

func samples(t testing.TB) map[string]string {
	names, _ := filepath.Glob("testdata/*.cpp")
	if len(names) == 0 {
		t.Fatal("there are no samples")
	}
	all := map[string]string{}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = string(src)
	}
	return all
}

var wanted = regexp.MustCompile(`// ((?:mistake|note) [\w-]+)$`)

// Each sample says what is to be found on which line. Anything else is a false alarm.
func TestSamples(t *testing.T) {
	for name, src := range samples(t) {
		var want []string
		for i, line := range strings.Split(src, "\n") {
			if m := wanted.FindStringSubmatch(line); m != nil {
				want = append(want, fmt.Sprint(i+1, " ", m[1]))
			}
		}
		report := check(t, name, src)
		for kind, findings := range map[string][]Finding{"mistake": report.Findings, "note": report.Notes} {
			for _, f := range findings {
				if i := slices.Index(want, fmt.Sprint(f.Line, " ", kind, " ", f.Rule)); i >= 0 {
					want = slices.Delete(want, i, i+1)
				} else {
					t.Errorf("%s:%d: false %s %s: %s", name, f.Line, kind, f.Rule, f.Message)
				}
			}
		}
		for _, missed := range want {
			t.Errorf("%s:%s was missed", name, missed)
		}
	}
}

func TestAProjectWithoutIrisHearsNothingOfIt(t *testing.T) {
	report := check(t, "classic.cpp", samples(t)[filepath.Join("testdata", "iris.cpp")])
	if len(report.Findings)+len(report.Notes) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestAHeaderAloneLacksNothing(t *testing.T) {
	report := check(t, "Door.h", `UCLASS(NotBlueprintable) class ADoor : public AActor {
		ADoor();
		UPROPERTY(Replicated) bool bOpen;
		UFUNCTION(Server, Reliable, WithValidation) void ServerOpen();
	};`)
	if len(report.Findings) > 0 || len(report.Notes) != 1 || !report.Classes[0].Properties[0].Listed {
		t.Errorf("%+v", report)
	}
}

func TestTheReportSaysToWhomAndHowOften(t *testing.T) {
	got := text.Terminal(check(t, "Door.cpp", `USTRUCT() struct FKey { UPROPERTY() int32 Cut; int32 Wear; };
	UCLASS() class ADoor : public AActor {
		ADoor() { bReplicates = true; SetNetUpdateFrequency(10.f); NetCullDistanceSquared = 4e6f; }
		UPROPERTY(Replicated) FKey Key;
		UPROPERTY(Replicated) bool bJammed;
		UFUNCTION(Server, Reliable) void ServerOpen();
		void ServerOpen_Implementation() {}
		void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const {
			Super::GetLifetimeReplicatedProps(Out);
			DOREPLIFETIME_CONDITION(ADoor, Key, COND_OwnerOnly);
		}
	};
	UCLASS() class AScore : public APlayerState { AScore() { bReplicates = true; } };`).Blocks()...)
	for _, want := range []string{
		"To its owner, and clients within 20 m, at most 10 times a second.", "To every client, at most once a second.",
		"Key FKey to the owner without Wear", "bJammed bool to nobody: not listed",
		"ServerOpen() Server to the server, from the owner reliable", "Door.cpp:5: bJammed is tagged", "See clinic 26.",
		"2 replicated properties and 1 RPC in 1 file. 1 mistake.",
	} {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, src := range samples(f) {
		f.Add(src)
	}
	f.Add("UCLASS() class AA : public AB { UPROPERTY(Replicated) FA X; }; UCLASS() class AB : public AA {};" +
		"USTRUCT() struct FA : FA { UPROPERTY() FA Y; void F() { auto& A = A; A.Y.Y = 1; } };")
	engine := ue.NewClasses()
	f.Fuzz(func(t *testing.T, src string) {
		file, err := cpp.Parse(decl.Pos{File: "a.cpp", Line: 1}, src)
		if err != nil {
			return
		}
		for _, finding := range Run([]*cpp.File{file}, engine, true).Findings {
			if finding.File != "a.cpp" || finding.Line < 1 || finding.Line > strings.Count(src, "\n")+1 {
				t.Errorf("%+v is on no line", finding)
			}
		}
	})
}
