package console_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
)

func TestEntriesYieldBlocksAndEffects(t *testing.T) {
	var blocks, effects []string
	var shown strings.Builder
	r := newRig(t, func(o *console.Options) {
		o.Effect = func(e output.Effect) { effects = append(effects, string(e.Kind)+e.Name+e.Next) }
		o.Show = func(b output.Block) {
			blocks = append(blocks, string(b.Kind))
			shown.WriteString(b.Terminal(output.Columns, false))
		}
	})
	for _, c := range [][3]string{
		{"new", "prose", "world"},
		{"step", "idle", ""},
		{"spawn Weapon gun; step", "narration remark narration", ""},
		{"packet", "remark prose diagram tree", "packet"},
		{"map", "diagram table prose", "map"},
		{"on c1 expect gun == nil", "", "check"},
		{"history", "code", ""},
		{"save a.repl", "prose", "filea.repl"},
		{"capture a.pcap", "prose", "filea.pcap"},
		{"back", "remark", "history"},
		{"clinic 3", "prose remark remark remark code", "world tourrun 1 history"},
		{"", "echo remark prose", "history tour-ended"},
		{"EXIT // now", "", "quit"},
	} {
		blocks, effects = nil, nil
		shown.Reset()
		printed := r.run(c[0])
		assert.Equal(t, c, [3]string{c[0], strings.Join(blocks, " "), strings.Join(effects, " ")})
		assert.Equal(t, printed, shown.String())
	}
}

func TestColumnsLineUpWithChineseNames(t *testing.T) {
	r := newRig(t)
	r.run("class 宝箱 : Actor bReplicates { var 金币 int = 5 Replicated }", "spawn 宝箱 箱子", "step")
	for entry, want := range map[string]string{
		"show 箱子":   "  Role   Authority   ·    ·\n  金币   5           ·    ·\n",
		"actors 宝箱": "         class   server      c1   c2\n  箱子   宝箱    Authority   ·    ·\n",
	} {
		assert.Contains(t, r.run(entry), want)
	}
}

func TestNextNamesWhatRan(t *testing.T) {
	sending := func(entries ...string) string {
		r := newRig(t)
		r.run(append(entries, "spawn Weapon gun", "next 2")...)
		return r.run("next")
	}
	assert.NotContains(t, sending("new"), "UReplicationGraph")
	assert.Contains(t, sending("new"), "UActorChannel.ReplicateActor")
	assert.Contains(t, sending("new graph=shooter"), "UReplicationGraph.ServerReplicateActors")
	assert.NotContains(t, sending("new clients=0"), "ReplicateActor")
}

func TestStatNetHasBothDirectionsHoweverManyClients(t *testing.T) {
	r := newRig(t)
	r.run("new clients=17", "stat net reset", "spawn Weapon gun bOnlyRelevantToOwner Owner=pc17", "run 3")
	all := r.run("stat net")
	assert.Regexp(t, `(?s)c8 → server.*and 9 more.*server → all.*all → server`, all)
	sent := regexp.MustCompile(`server → all +(\d+) +(\d+) `).FindStringSubmatch(all)
	packets, _ := strconv.Atoi(sent[1])
	bytes, _ := strconv.Atoi(sent[2])
	assert.GreaterOrEqual(t, packets, 17)
	assert.Contains(t, strings.ReplaceAll(all, ",", ""), fmt.Sprintf("sent %d bytes/s", (bytes+28*packets)*10))
	assert.Regexp(t, `(?s)server → c17 .*c17 → server .*Weapon`, r.run("stat net c17"))
	assert.NotContains(t, r.run("stat net c16"), "Weapon")

	server, _, _ := livePair(t, "new")
	assert.Regexp(t, `server → c1 +[1-9].*\n +c1 → server +[1-9]`, server.run("stat net c1"))
}

func TestHelpKnowsNames(t *testing.T) {
	r := newRig(t, func(o *console.Options) {
		o.Source = func(symbol string) (string, error) {
			return "// a.go:1\n// About\n// " + symbol + ".\nfunc F() {\n// No.\n}", nil
		}
	})
	r.run("class Purse : Actor { var Gold int Replicated COND_OwnerOnly; func Pay(n int) Server Reliable {} }",
		"spawn Purse mine")
	for name, want := range map[string]string{
		"FlushNetDormancy":  "Actor: func FlushNetDormancy()\n  About AActor.FlushNetDormancy.\n",
		"APawn::SetOwner()": "Actor: func SetOwner(",
		"purse": "class Purse : Actor : Object\n" +
			"  var Gold int      Replicated COND_OwnerOnly\n  func Pay(n int)   Server Reliable\n",
		"mine.gold":          "Purse: var Gold int Replicated COND_OwnerOnly\n",
		"cond_skipowner":     "every connection but the one that owns",
		"DORM_Initial":       "ENetDormancy",
		"net.DormancyEnable": "console variable",
		"ReplicatedUsing":    "ReplicatedUsing=",
		"FRepLayout":         "About FRepLayout.",
		"Owner":              "Actor: var Owner",
		"SpawnActor":         "built-in",
	} {
		assert.Contains(t, r.run("help "+name), want)
	}
	r = newRig(t, func(o *console.Options) { o.Source = nil })
	assert.ErrorContains(t, r.Exec(t.Context(), "help FlushNetDormacy"), "did you mean FlushNetDormancy?")
	assert.ErrorContains(t, r.Exec(t.Context(), "moves c1"),
		"c1 is a machine, and not an actor; its player's pawn is pawn1")
}
