package lang

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

//go:embed testdata/game.cpp
var gameSource string

func (s *session) defineCppText(src string) error {
	file, err := cpp.Parse(decl.Pos{File: "game.cpp", Line: 1}, src)
	if err != nil {
		return err
	}
	all, _ := cpp.Link([]*cpp.File{file})
	return s.Define(all...)
}

// withBodies returns a session with the game, and a child of its hero that has a function F0, F1 … for each body.
func withBodies(t testing.TB, result string, bodies []string) *session {
	src := gameSource + "UCLASS() class ATrial : public AHero { void Out(int32& X, int32 By = 2) { X += By; }\n"
	for i, body := range bodies {
		src += fmt.Sprintf("%s F%d() { %s }\n", result, i, body)
	}
	s := newSession(t)
	require.NoError(t, s.defineCppText(src+"};"))
	return s
}

type cppCase struct{ body, want string }

// S stands for LexToString.
var cppResults = []cppCase{
	{"uint8 A = 200, B = 100; uint8 C = A + B; return S(A + B) + S(C);", "30044"},
	{"int32 X = 7 / 2 + 2.9f; return S(X) + S(-7 % 3) + S(1 << 4 >> 1) + S(X >= 5);", "5-18true"},
	{"int32 X = 1; int32& Y = X; Y++; Out(X); Out(Y, 10); return S(X++) + S(X);", "1415"},
	{"return S((int32)EPhase::Done) + S(static_cast<EPhase>(1) == EPhase::Busy);", "5true"},
	{"int32 N = 0; switch (2) { case 1: N++; case 2: N++; case 3: N++; break; default: N = 9; } return S(N);", "2"},
	{"int32 N = 0; do { if (++N == 2) continue; } while (N < 3); while (true) if (N++ > 4) break; return S(N);", "6"},
	{"TArray<int32> A{3, 1, 2}; for (int32& X : A) X *= 2; A.Sort(); A.AddUnique(4); A.Insert(9, 1); " +
		"A.RemoveAt(0); return S(A);", "[9, 4, 6]"},
	{"TArray<int32> A = {1, 2, 1}; A.Remove(1); A.SetNum(3); A.Last() = A.Find(2) + 7; " +
		"return S(A.Pop()) + S(A.Num());", "72"},
	{`TArray<FSlot> A; A.Add({1}); A.Emplace(2); A.Append({{3}, {4}}); int32 Sum = 0;
	 for (auto It = A.CreateIterator(); It; ++It) { if (It->Id % 2) It.RemoveCurrent(); else Sum += (*It).Id; }
	 return S(Sum) + S(A.Num());`, "62"},
	{`int32 N = 0; for (TActorIterator<ATrial> It(GetWorld()); It; ++It) N += It->Health;
	 for (auto It = GetWorld()->GetPlayerControllerIterator(); It; ++It) N += It->Get()->IsLocalController();
	 return S(N);`, "51"},
	{"return S(FMath::Clamp(1.5f, 0, 1) / 2) + S(FMath::RoundToInt(2.5f)) + S(FMath::Max(2, 3));", "0.533"},
	{"const FVector V{3, 4, 0}; return (V * 2 - FVector::UpVector).ToString() + S(V.Size());",
		"X=6.000 Y=8.000 Z=-1.0005"},
	{"FSlot A, B(4); FSlot C = B; C.Count = 3; return S(A.Id) + S(B.Count) + S(B == C);", "-11true"},
	{"return S(Tuning::Twice(MAX_SLOTS)) + S(Tuning::Rate) + S(Fixed[2]) + S(Health);", "61.5050"},
	{"return S(TAG_Burning.MatchesTag(FGameplayTag::RequestGameplayTag(\"Status\"))) + Log;", "truebegin "},
	{"AActor* A = this; return S(Cast<ABase>(A) != nullptr) + S(!Cast<APlayerState>(A)) + S(A->IsA<APawn>());",
		"truetruetrue"},
	{"int32 N = 1; auto Add = [&N](int32 X) { N += X; }; Add(2); auto Get = [N] { return N; }; N = 0; " +
		"return S(Get());", "3"},
	{"TWeakObjectPtr<AActor> W = this; FString Was = S(W.IsValid()); W.Reset(); " +
		"return Was + S(W.Get() == nullptr);", "truetrue"},
	{`FActorSpawnParameters P; P.Owner = this; P.bNoFail = true;
	 auto* H = GetWorld()->SpawnActor<AHero>(AHero::StaticClass(), FVector(5), FRotator::ZeroRotator, P);
	 return S(H->GetOwner() == this) + S(H->GetActorLocation().Y) + H->Log;`, "true5begin "},
	{`auto* H = GetWorld()->SpawnActorDeferred<AHero>(AHero::StaticClass(), GetActorTransform());
	 H->Log = "set "; H->FinishSpawning(FTransform::Identity); return H->Log;`, "set begin "},
	{"return S(FindComponentByClass<UPouch>() == Pouch) + S(GetNetUpdateFrequency()) + S(Slots.Holder == this);",
		"true25true"},
	{"return S(Mesh->IsVisible() && false) + S(HasAuthority() || Mesh->IsVisible());", "falsetrue"},
	{"int32 X = Mesh->Bones(); X = 2; FSlot A; A.Id = Mesh->Bones(); return S(X) + S(A.Count);", "21"},
}

func TestCppFollowsItsOwnRules(t *testing.T) {
	spelt := strings.NewReplacer(" S(", " LexToString(")
	var written []string
	for _, c := range cppResults {
		written = append(written, spelt.Replace(c.body))
	}
	s := withBodies(t, "FString", written)
	s.must("spawn Trial trial")
	for i, c := range cppResults {
		s.out = nil
		if assert.NoError(t, s.enter(fmt.Sprintf("print(trial.F%d())", i)), c.body) {
			assert.Equal(t, c.want, s.out[len(s.out)-1], c.body)
		}
	}
}

// Each body is followed by Health = 1. It either skips something and gets there, or stops.
var cppDoubts = []cppCase{
	{"Mesh->Play(Plain++);", "skipped `Mesh->Play(Plain++)`: Mesh is a USkeletalMeshComponent*"},
	{"{ Mesh->Play(TEXT(\"; }\"), {1, 2}); }", "skipped `Mesh->Play(TEXT(\"; }\"), {1, 2})`: "},
	{"for (int32 I = 0; I < Mesh->Num(); ++I) Yell();", "at `for (int32 I = 0; I < Mesh->Num(); ++I) Yell()`: "},
	{"if (Mesh) Mesh->Play(); else UE_LOG(L, Log, TEXT(\"no\"));", "skipped `if (Mesh)"},
	{"for (auto* M : Mesh->Materials) { int32 N = 2; M->Set(N); }", "skipped `for ("},
	{"Plain = Mesh->Bones();", "skipped `Plain ="},
	{"if (Mesh->IsVisible()) Plain = 1;", "stops at `if (Mesh->IsVisible())"},
	{"if (!Mesh) return;", "the branch needs a value that is unknown, since Mesh is"},
	{"if (Mesh) Yell();", "stops at `if (Mesh)"},
	{"int32 X = 1; if (Mesh) X = 2; Secret = X;", "stops at `Secret = X"},
	{"Plain = Mesh->Bones(); Secret = Plain + 1;", "Secret would be given a value that is unknown, since Mesh"},
	{"FVector At(0); Mesh->GetTip(At); SetActorLocation(At);", "At may be filled in by GetTip"},
	{"Slots.Items[Mesh->Bones()].Count = 2;", "Slots would be given a value that is unknown"},
	{"Slots.Items.Add(Mesh->Slot());", "stops at `Slots.Items.Add("},
	{"Slots.Items.Heapify();", "Slots would be given a value that is unknown, since Heapify"},
	{"Cast<AHero>(Mesh->GetOwner())->Health = 0;", "it is unknown whose Health is meant"},
	{"AActor* A = Mesh->GetOwner(); A->Destroy();", "it is unknown whose Destroy is meant"},
	{"ServerHit(Mesh->Bones());", "the call of ServerHit cannot be worked out"},
	{"Worn->Carats = 1;", "Worn is null here, and Unreal would crash"},
	{"Fixed[3] = 1;", "index 3 is out of range"},
	{"check(Plain == 1);", "the check fails"},
	{"goto End;", "cannot be read here"},
}

func TestCppNeverGuesses(t *testing.T) {
	var written []string
	for _, c := range cppDoubts {
		written = append(written, c.body+" Health = 1;")
	}
	s := withBodies(t, "void", written)
	for i, c := range cppDoubts {
		s.out = nil
		s.must("spawn Trial trial", fmt.Sprintf("trial.F%d()", i))
		said, want := strings.Join(s.out, "\n"), c.want
		assert.Contains(t, said, want, c.body)
		assert.Contains(t, said, fmt.Sprintf("game.cpp:%d: ", strings.Count(gameSource, "\n")+2+i), c.body)
		assert.Equal(t, "0", s.value("len(trial.Slots.Items)"), c.body)
		skips := strings.HasPrefix(want, "skipped")
		assert.Equal(t, fmt.Sprint(skips), s.value("trial.Health == 1"), c.body)
		if s.out = nil; skips {
			s.must(fmt.Sprintf("trial.F%d()", i))
			assert.Empty(t, s.out, "a skip is told once")
		}
	}
	i := slices.Index(written, "Plain = Mesh->Bones(); Health = 1;")
	assert.ErrorContains(t, s.enter(fmt.Sprintf("trial.F%d(); trial.Plain", i)), "that value is unknown: Mesh is")
	assert.Equal(t, "3", s.value("trial.Plain = 3; trial.Plain"))
}

func TestCppReplicates(t *testing.T) {
	n := newNetwork(t, gameSource)
	assert.Equal(t, "FGameplayTag", n.cpp.standIns[slices.IndexFunc(n.cpp.standIns, func(s StandIn) bool {
		return s.Is == "FName"
	})].For)
	require.Len(t, n.cpp.notes, 1)
	assert.Equal(t, "The name Velocity is taken here, so at the prompt this one is Hero_Velocity.", n.cpp.notes[0].Text)
	for _, step := range []struct {
		on         int
		do, prints string
		then       string // holds on the client
	}{
		{client, "hero.Poke()", "LogHero: Warning: 50 to 48", "hero.Health == 48"},
		{server, "expect(hero.Log == \"begin base2 \"); hero.Give(7); hero.Give(8)", "LogBag: add 7; LogBag: add 8",
			"hero.Slots.Items[0].Seen > 0"},
		{server, "hero.Give(8); hero.Take(7)", "LogBag: remove 7",
			"len(hero.Slots.Items) == 1 && hero.Slots.Items[0].Count == 2"},
		{server, "hero.Strike()", "", `hero.Hit.Force == 1 && hero.Hit.At.X == 1.3 && hero.Hit.By == hero &&
			hero.Status == "Status.Burning" && hero.Hero_Velocity.X == 7`},
		{server, "hero.Yell()", "game.cpp:131: Sound is unknown, and has a stand-in, so Shout is sent an empty one.; " +
			"LogHero: hey; LogHero: hey", "true"},
		{server, "hero.Pouch.Fill(3); hero.Wear()", "", "hero.Pouch.Gem.Carats == 3 && hero.Worn.Carats == 4"},
		{server, "hero.Hide(); hero.bHidden = true; hero.Pushed = 1", "",
			"hero.Secret == 0 && !hero.bHidden && hero.Pushed == 0"},
		{server, "early := SpawnActor(Early); early.SetOwner(hero)", "", `early.Log == "free owned"`},
		{server, "hero.Reveal(); hero.Push(2)", "", "hero.Secret == 5 && hero.Pushed == 2"},
	} {
		assert.Equal(t, step.prints, n.play(step.on, step.do), step.do)
		n.on = client
		assert.NoError(t, n.Expect(step.then), step.do)
	}
	n.play(server, "hero.Regenerate()")
	for range 30 {
		n.sim.Step()
	}
	assert.NoError(t, n.Expect("hero.Health == 57"))
}

// FuzzCpp looks for C++ that panics, hangs, or fails with no file and line, as it is defined and run.
func FuzzCpp(f *testing.F) {
	for _, c := range slices.Concat(cppResults, cppDoubts) {
		f.Add("UCLASS() class AT : public AHero { UFUNCTION() void F() { " + c.body + " } };")
	}
	f.Add("struct FA : FA { FA B; TArray<FA> C; int D[N]; static const int N = N; }; " +
		"UCLASS() class AT : AT { AT() { F(); } };")
	f.Fuzz(func(t *testing.T, src string) {
		s := newSession(t)
		if err := s.defineCppText(gameSource + src); err != nil {
			require.Contains(t, err.Error(), "game.cpp:")
			assertDeliberate(t, err, src)
		} else if s.spawn("T", "t") == nil {
			assertDeliberate(t, s.enter("t.F()"), src)
		}
	})
}
