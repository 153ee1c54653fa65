package console_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
)

// typeLines hands text over as a terminal does: a line at a time, unless the entry is incomplete.
func typeLines(r rig, text string) {
	entry := ""
	for line := range strings.SplitSeq(text, "\n") {
		if entry += line; console.Incomplete(entry) {
			entry += "\n"
			continue
		}
		require.NoError(r.t, r.Exec(r.t.Context(), entry), entry)
		entry = ""
	}
}

// eachWayIn gives some text to a fresh console in every way that it can arrive.
func eachWayIn(t *testing.T, text string, check func(r rig)) {
	for name, enter := range map[string]func(rig){
		"as a script":  func(r rig) { require.NoError(r.t, r.RunScript(t.Context(), "s", []byte(text))) },
		"as one entry": func(r rig) { r.run(text) },
		"line by line": func(r rig) { typeLines(r, text) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			enter(r)
			check(r)
		})
	}
}

func TestAPastedLineRunsOnTheMachineOfItsPrompt(t *testing.T) {
	const pasted = "server> spawn Weapon gun; settle\nc1> gun.Ammo = 5; gun.Ammo++\n" +
		"client> gun.Ammo++\nc2> use c1; gun.Ammo++"
	eachWayIn(t, pasted, func(r rig) {
		r.run("expect gun.Ammo == 8", "server> expect gun.Ammo == 30", "c2> expect gun.Ammo == 30")
		assert.Contains(r.t, r.run("history"), "on c1 gun.Ammo = 5\n")
		assert.ErrorContains(r.t, r.Exec(t.Context(), "c7> gun.Ammo = 1"), "c7")
	})
	server, client, _ := livePair(t, "new")
	assert.ErrorContains(t, server.Exec(t.Context(), "c1> pawn1.Location.X = 5"), "c1's prompt")
	client.run("c1> expect !pawn1.HasAuthority()")
}

func TestATranscriptRunsItsCommands(t *testing.T) {
	source, transcript := newRig(t), ""
	for _, entry := range []string{
		"new clients=1", "class Door : Actor bReplicates {\n    var Code int Replicated\n}", "spawn Door door Code=3",
		"step 2", "door.Code", "use c1", "show door", "packet", `print("it's 100%")`, "why door.Code c1",
		"door.Code = 4",
	} {
		transcript += source.Prompt() + entry + "\n" + source.run(entry)
	}
	eachWayIn(t, transcript, func(r rig) { assert.Equal(r.t, source.History(), r.History()) })
}

func TestAScriptWithAFewPromptsIsNoTranscript(t *testing.T) {
	eachWayIn(t, "server> spawn Weapon gun\ngun.Ammo = 3\n  settle",
		func(r rig) { r.run("on c1 expect gun.Ammo == 3") })

	r := newRig(t)
	said := r.run("Dedicated server, 2 clients.\n" +
		"server> spawn Weapon gun\n[{1, 2}, {3, …\ngun.Ammo = 3\nserver> gun.Ammo++")
	assert.Contains(t, strings.Join(strings.Fields(said), " "), "line 4: `gun.Ammo = 3`",
		"what is left out is not left out in silence")
	r.run("expect gun.Ammo == 31")
}

func TestBracesOnTheirOwnLinesAndCurlyQuotes(t *testing.T) {
	const pasted = `class Door : Actor bReplicates
{
    var Says string = “shut // for now”
    func Try(force int) string
    {
        if force > −1
        {
            return Says
        }
        else
        {
            return “no”
        }
    }
}
spawn Door door
for range 2
{
    door.Says += "!"
}`
	eachWayIn(t, pasted, func(r rig) { r.run(`expect door.Try(0) == "shut // for now!!" && door.Try(-1) == "no"`) })
	err := newRig(t).RunScript(t.Context(), "s", []byte("on c1\n{\n  step\n  expect false\n}"))
	assert.ErrorContains(t, err, "s:4: on c1")
}

func TestPastedDirectivesMeanWhatTheyDoInAFile(t *testing.T) {
	const header = `#pragma once
#define BONUS 3
#define TOTAL(x) \
	((x) * 2 + \
	BONUS)

UCLASS()
class ATill : public AActor
{
	GENERATED_BODY()
public:
	int32 Sum();
	int32 Side();
};

#define CHECKED(x) do { \
	void Inner(); \
	} while (0)
int32 ATill::Sum() { return TOTAL(10); }

#if WITH_EDITOR
int32 ATill::Side() { return 1; }
#else
int32 ATill::Side() { return 2; }
#endif`
	check := func(r rig) { r.run("spawn Till till", "expect till.Sum() == 23", "expect till.Side() == 2") }
	r := newRig(t)
	r.files["Till.h"] = []byte(header)
	r.run("load Till.h")
	check(r)
	eachWayIn(t, header, check)
	eachWayIn(t, strings.ReplaceAll(header, "\n", "\r\n"), check)

	eachWayIn(t, "#if in doubt, spawn it\n#define A \\\n{\nspawn Weapon gun", func(r rig) { r.run("gun.Ammo") })
}

func TestAPastedLogFileIsReadAsTheFileIs(t *testing.T) {
	const refused = "[2026.03.01-10.15.42:118][ 71]LogNet: Warning: UNetDriver::ProcessRemoteFunction: " +
		"No owning connection for actor BP_Lever_C_2. Function ServerPull will not be processed.\n"
	const log = "\uFEFFLog file open, 03/01/26 10:15:40\nLogInit: Build: ++UE5\n" +
		"SourceControl: Revision control is off\n\n  and a message's second line\n" + refused + refused +
		"LogNet: Warning: Something new\n"
	for _, ending := range []string{"", "[2026.03.01-10.16.00:000][ 99]Log file closed, 03/01/26 10:16:00\n"} {
		eachWayIn(t, log+ending+"spawn Weapon gun", func(r rig) {
			said := oneLine(r.out.String())
			assert.Equal(r.t, 1, strings.Count(said, "BP_Lever_C_2"), said)
			assert.Contains(r.t, said, `I do not know the message "Something new"`)
			assert.NotContains(r.t, said, "found no message")
			r.run("expect gun.Ammo == 30")
			assert.Contains(r.t, r.run(refused), "BP_Lever_C_2", "the log is over")
		})
	}
	file := newRig(t)
	file.files["Game.log"] = []byte(log)
	assert.Equal(t, file.run("load Game.log"), newRig(t).run(log))
}
