package console_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLiveMachinesTravel(t *testing.T) {
	server, client, second := livePair(t, "place Weapon gun map Arena", "new ServerTravelPause=6")
	wait := func(seconds int) {
		for range seconds {
			second()
		}
	}
	server.run("servertravel Arena")
	wait(8)
	client.run("expect gun != nil && pawn1 != nil && gamestate != nil && connected(server)")
	server.run(`expect ps1.PlayerName == "Ada" && connected(c1)`, "servertravel Floor?SeamlessTravel")
	wait(1)
	client.run("expect gun == nil && pc1.Pawn == pawn1 && pawn1 != nil && ps1 != nil", "disconnect")
	wait(1)
	client.run("expect !connected(server) && pawn1 == nil", "net PktLag=1", "actors", "stat net", "reconnect")
	wait(2)
	client.run("expect connected(server)")
}

func TestAScriptKeepsItsOwnOpen(t *testing.T) {
	r := newRig(t)
	r.run("class Gate : Actor { func ServerTravel() int { return 7 }; func Go() int { return ServerTravel() } }",
		"spawn Gate open", "reconnect := 3")
	assert.Equal(t, "7\n", r.run("open.Go()"))
	assert.Equal(t, "3\n", r.run("reconnect"))
	assert.Contains(t, r.run("open"), "open")
	assert.Contains(t, r.run("open Floor"), "will open Floor")
}

func TestATravelThatCannotBeSaysWhy(t *testing.T) {
	r := newRig(t)
	r.run("place Actor tower map Arena")
	for entry, cause := range map[string]string{
		"servertravel Arena": "at the next `new`", "servertravel Nowhere": "this machine has Floor",
		"on c1 servertravel Floor": "only the server", "on c1 open Floor?listen": "can host",
		"reconnect":  "on c1 reconnect",
		"disconnect": "dedicated", "on c1 open example:1": "replrepl connect",
		"new transitionmap=Hall":   "no map called Hall",
		"new ServerTravelPause=-1": "number of seconds",
	} {
		assert.ErrorContains(t, r.Exec(t.Context(), entry), cause, entry)
	}
}

// No command may take it for granted that a machine has a net driver, a game mode or a player.
func TestEveryViewWorksBetweenMaps(t *testing.T) {
	views := []string{
		"actors", "map", "channels", "channels c1", "guids c1", "priorities", "graph", "owner pawn1", "show gun",
		"why c1",
		"why gun", "why pawn1 c1", "repstate gun", "stat net", "net NetSpeed=5000", "layout Weapon", "moves pawn1",
		"send c1", "roam c1", "leave c2", "join", "spawn Weapon", "next 3", "timeline",
	}
	for _, start := range []string{"servertravel Floor", "servertravel Floor?SeamlessTravel", "open Floor",
		"disconnect"} {
		r := newRig(t)
		r.run("place Weapon gun", "new listen graph=basic ServerTravelPause=0.1", "loadtime all 2s", start, "run 1s")
		for _, view := range views {
			if err := r.Exec(t.Context(), view); err != nil {
				assert.NotContains(t, err.Error(), "nil pointer", "%s, after %s", view, start)
			}
		}
		r.run("run 6s", "expect gun != nil && pawn0 != nil")
	}
}

// The chapter's own C++ is what is run.
func TestTheChaptersCppTravels(t *testing.T) {
	chapter, err := os.ReadFile("../../book/27-travel.md")
	require.NoError(t, err)
	r := newRig(t)
	for _, block := range regexp.MustCompile("(?s)```cpp\n(// (\\S+).*?)```").FindAllSubmatch(chapter, -1) {
		r.files[string(block[2])] = block[1]
	}
	r.files["Quit.h"] = []byte(`UCLASS() class AQuit : public AActor { GENERATED_BODY()
		void Go() { UGameplayStatics::OpenLevel(this, TEXT("Floor"), true, TEXT("listen")); } };`)
	r.run("load Voyage.h Voyage.cpp Quit.h", "place Actor tower map Arena", "new listen gamemode=Voyage",
		"spawn Pet dog",
		"ps1.Team = 2", "gamemode.StartGame()", "settle", "on c1 expect tower != nil && dog != nil && ps1.Team == 2",
		"spawn Quit quitter", "quitter.Go()", "settle", "expect !connected(c1) && GetNetMode() == NM_ListenServer")
}

func TestTheMapAndWhyKnowWhereEachMachineIs(t *testing.T) {
	r := newRig(t)
	r.run("place Actor tower", "place Actor lamp map Arena", "new", "loadtime c1 2s",
		"servertravel Arena?SeamlessTravel", "run 1s")
	assert.Regexp(t, `the map +Arena +Untitled, travelling +Arena`, r.run("map"))
	answer := r.run("why tower c1")
	assert.Contains(t, answer, "when the server left its map")
	assert.NotContains(t, answer, "An earlier actor", "a client's copy is no earlier life")
}
