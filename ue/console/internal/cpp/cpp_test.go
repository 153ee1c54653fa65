package cpp

import (
	"errors"
	"fmt"
	"go/ast"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

const header = `#pragma once
#include "Chest.generated.h"
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnOpened, AActor*, By);
template <typename T> struct TBox { T Inside; };
UENUM() enum class ELid : uint8 { Shut UMETA(DisplayName = "关"), Open = 2, };
UENUM() namespace EWood { enum Type { Oak, Pine }; }
USTRUCT() struct FCoin { GENERATED_BODY() UPROPERTY() int32 Worth = 1; float Shine; };
template<> struct TStructOpsTypeTraits<FCoin> : TStructOpsTypeTraitsBase2<FCoin> { enum { WithNetSerializer = true }; };
UCLASS(meta = (Tip = "a, (b"))
class GAME_API AChest final : public AActor, public IUsable
{
	GENERATED_BODY()
public:
	UPROPERTY(ReplicatedUsing = "OnRep_Lid") TEnumAsByte<EWood::Type> Wood; // 木头
	UPROPERTY(Replicated) TArray<TObjectPtr<class AActor>> Keys;
	UPROPERTY(Replicated) uint8 bLocked : 1 {false};
#if WITH_EDITORONLY_DATA
	UPROPERTY() int32 Preview;
#else
	int32 Slots[4], Spare = 2;
#endif
	UFUNCTION(Server, Reliable, BlueprintCallable) void ServerOpen(const FString& Word);
	void Fill(int32 N = 1); void Fill(float Share);
	bool operator==(const AChest& Other) const { return false; }
};`

const source = `void AChest::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	FDoRepLifetimeParams Params{.bIsPushBased = true};
	Params.Condition = COND_SkipOwner;
	DOREPLIFETIME_WITH_PARAMS_FAST(ThisClass, Keys, Params)
	DOREPLIFETIME_CONDITION_NOTIFY(AChest, Wood, COND_OwnerOnly, REPNOTIFY_Always);
	if (Flag) { DOREPLIFETIME(AChest, bLocked); }
}
void AChest::ServerOpen_Implementation(const FString& Said) { Open(); }
void AChest::Fill(float Part) { ByShare(); }
void AChest::Fill(int32 Count) { ByCount(); }`

func link(t testing.TB, sources ...string) decl.Index {
	var files []*File
	for i, src := range sources {
		file, err := Parse(decl.Pos{File: fmt.Sprint("file", i), Line: 1}, src)
		require.NoError(t, err)
		files = append(files, file)
	}
	all, notes := Link(files)
	assert.Empty(t, notes)
	return all.Index()
}

func words(settings []decl.Setting) (text string) {
	for _, s := range settings {
		if text += " " + s.Path[0]; s.Value != nil {
			text += "=" + s.Value.Src
		}
	}
	return text
}

func TestDeclarationsAreReadInEitherOrder(t *testing.T) {
	for _, all := range []decl.Index{link(t, header, source), link(t, source, header)} {
		chest := all.Find("Chest")
		var members []string
		for _, v := range chest.Variables {
			members = append(members, fmt.Sprint(v.Line, " ", decl.TypeText(v.Type), " ", v.Name, words(v.Specifiers)))
		}
		assert.Equal(t, []string{
			"14 TEnumAsByte<EWood::Type> Wood ReplicatedUsing=OnRep_Lid COND_OwnerOnly REPNOTIFY_Always",
			"15 TArray<TObjectPtr<AActor>> Keys Replicated COND_SkipOwner PushModel",
			"16 bool bLocked Replicated NoLifetime", "20 int32[4] Slots", "20 int32 Spare",
		}, members)
		assert.Equal(t, "AActor NoSuperLifetime", chest.Parent+words(chest.Settings))
		assert.Equal(t, 7, chest.Cpp.Lifetime.Unread[0].Line)

		open, fill := chest.Function("ServerOpen"), chest.Function("Fill")
		assert.Equal(t, "Said Server Reliable { Open(); }",
			open.Params[0].Name+words(open.Specifiers)+" "+open.Code.Src)
		assert.Equal(t, "1 { ByCount(); }", fill.Params[0].Initial.Src+" "+fill.Code.Src)
		assert.Equal(t, []string{"Shut", "", "Open"}, all.Find("ELid").EnumValues)
		assert.Equal(t, []string{"Oak", "Pine"}, all.Find("EWood").EnumValues)
		coin := all.Find("FCoin")
		assert.Equal(t, " NetSerialize NotReplicated", words(coin.Settings)+words(coin.Variables[1].Specifiers))
	}
}

func TestAStatementThatCannotBeReadCostsOnlyItself(t *testing.T) {
	body := link(t, "void F() { A(); auto [x, y] = B(); goto Out; C(); }").Find("::").Functions[0].Code.Body
	var kinds []string
	for _, s := range body.List {
		kinds = append(kinds, fmt.Sprintf("%T", s))
	}
	assert.Equal(t, "*ast.ExprStmt *ast.BadStmt *ast.BadStmt *ast.ExprStmt", strings.Join(kinds, " "))
}

func TestRefusals(t *testing.T) {
	for src, want := range map[string]string{
		"\nclass A {":            "A.h:2: this { is never closed with }",
		"void F() { G(; }":       "A.h:1: this } comes before the ( of line 1 is closed",
		"\n\n/* so far":          "A.h:3: this comment is never closed with */",
		"#if A\n":                "A.h:1: this #if is never closed with #endif",
		"int A;\n#else\n":        "A.h:2: this #else has no #if",
		strings.Repeat("(", 1e6): "A.h:1: this nests more than 256 levels deep",
		"int A = 1" + strings.Repeat("+1", 1e3) + ";":   "A.h:1: this nests more than 256 levels deep",
		"void F() {" + strings.Repeat("do ", 1e3) + "}": "A.h:1: this nests more than 256 levels deep",
		strings.Repeat(" ", 8<<20+1):                    "A.h:1: a file of C++ may have 8 MB at most",
	} {
		_, err := Parse(decl.Pos{File: "A.h", Line: 1}, src)
		assert.EqualError(t, err, want)
	}
}

// FuzzParse looks for a panic, a hang, or an error or a node with no place in the file.
func FuzzParse(f *testing.F) {
	f.Add(header + source)
	f.Add(`void F() { for (auto& X : A) switch (X) { case 1: do Y = (int)X ? [&](int Z) { Z++; } : {1}; while (0); } }`)
	f.Add("#define A (1<<2)\n#if defined(A) && A >= 4\n" +
		"F::F() : B(R\"x(a)x\"), C{L\"b\"} { if (T* P = Cast<T>(Q)) ; }\n#endif")
	f.Fuzz(func(t *testing.T, src string) {
		assertPlaced := func(at decl.Pos) {
			require.True(t, at.File == "A.h" && at.Line >= 1 && at.Line <= 1+strings.Count(src, "\n"), at)
		}
		file, err := Parse(decl.Pos{File: "A.h", Line: 1}, src)
		if err != nil {
			refusal, _ := errors.AsType[*Error](err)
			assertPlaced(refusal.Pos)
			return
		}
		all, notes := Link([]*File{file})
		for _, note := range notes {
			assertPlaced(note.Pos)
		}
		for _, d := range all {
			for _, fn := range d.Functions {
				if assertPlaced(fn.Pos); fn.Code != nil {
					for node := range ast.Preorder(fn.Code.Body) {
						assertPlaced(fn.Code.At(node.Pos()))
						fn.Code.Text(node)
					}
				}
			}
		}
	})
}
