package console_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/replbook/replbook/ue/console"
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestConsoleCommandsWorkAsTyped(t *testing.T) {
	r := newRig(t)
	assert.Contains(t, r.run("Net.MaxRPCPerNetUpdate 4", "net.maxrpcpernetupdate"), "net.MaxRPCPerNetUpdate = 4")
	r.run("NetEmulation.PktLagMin 30", "NetEmulation.PktLagMax 60", "on c2 NetEmulation.PktEmulationProfile Bad",
		"on c2 netspeed 5000")
	links := oneLine(r.run("net"))
	assert.Contains(t, links, "c1 0% 0% 45 ms 15 ms 0 100,000 B/s c2 5% 0% 150 ms 50 ms 0 5,000 B/s")
	assert.Contains(t, oneLine(r.run("NetEmulation.Off", "net")), "c2 0% 0% 0 ms 0 ms")
	assert.Contains(t, oneLine(r.run("back", "net")), links)

	for typed, nearest := range map[string]string{
		"t.MaxFPS 60": "new tickrate", "DisplayAll Weapon Ammo": "show ACTOR", "Log LogNet Verbose": "trace verbose",
		"stat fps": "stat net", "p.NetShowCorrections 1": "moves", "NetEmulation.DropAnyUnreliable": "drop next",
		"net.MaxRPCPerNetUpdat 1": "did you mean net.MaxRPCPerNetUpdate", "NetEmulation.PktLoss 200": "from 0 to 100",
	} {
		assert.ErrorContains(t, r.Exec(t.Context(), typed), nearest, typed)
	}
}

func TestAScriptsNamesComeBeforeUnreals(t *testing.T) {
	r := newRig(t)
	r.run("class Tank : Actor { var MaxFPS int; var DormancyEnable int }", "spawn Tank t", "spawn Tank config",
		"t.MaxFPS = 3", "config.MaxFPS=4", "[SystemSettings]\nnet.DormancyEnable=0\nt.DormancyEnable=5",
		"expect t.MaxFPS == 3 && config.MaxFPS == 4 && t.DormancyEnable == 5")
	assert.Contains(t, r.run("cvar net.DormancyEnable"), "= 0")
}

const engineIni = `; a comment { that opens a brace
[/Script/OnlineSubsystemUtils.IpNetDriver]
NetServerMaxTickRate=20
NetServerMaxTickRate=60
ConnectionTimeout=5.0

[/Script/Engine.NetDriver]
NetServerMaxTickRate=10
[/Script/Engine.GameEngine]
+NetDriverDefinitions=(DefName="GameNetDriver",DriverClassName="a;b//c{")
SecurityToken=hunter2
[/Script/Engine.Player]
MaxClientRate=5000
[SystemSettings]
net.MaxRPCPerNetUpdate = 7
`

func TestIniFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(engineIni)
	require.NoError(t, err)
	file := func(contents string) func(rig) string {
		return func(r rig) string {
			r.files["DefaultEngine.ini"] = []byte(contents)
			defer clear(r.files)
			return r.run("load DefaultEngine.ini")
		}
	}
	_, sections, _ := strings.Cut(engineIni, "\n")
	for name, give := range map[string]func(rig) string{
		"plain": file(engineIni), "UTF-16": file(utf16),
		"Windows":          file("\uFEFF" + strings.ReplaceAll(engineIni, "\n", "\r\n")),
		"pasted":           func(r rig) string { return r.run(engineIni) },
		"a line at a time": func(r rig) string { return r.run(strings.Split(sections, "\n")...) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			said := oneLine(give(r))
			assert.Contains(t, said, "MaxClientRate is not used: it is in [/Script/Engine.Player]")
			assert.Contains(t, said, "+NetDriverDefinitions is not modelled")
			assert.Contains(t, r.run("net.MaxRPCPerNetUpdate"), "= 7")
			r.run("save kept.repl", "reset", "load kept.repl")
			assert.NotContains(t, string(r.files["kept.repl"]), "hunter2")
			if name != "a line at a time" { // where each line overrides those before it
				assert.Contains(t, r.run("new engine=5.5"), "60 Hz")
			}
			assert.Contains(t, oneLine(r.run("new tickrate=30", "cut c1", "run 6s", "why c1")),
				"nothing arrived for 5 s")
		})
	}
}

func TestNewAndConfigReadATimeoutAlike(t *testing.T) {
	for _, command := range []string{"new", "config"} {
		r := newRig(t)
		r.run(command+" InitialConnectTimeout=7", command+" InitialConnectTimeout=7s")
		assert.ErrorContains(t, r.Exec(t.Context(), command+" InitialConnectTimeout=0"), "above 0")
	}
}

func TestLogLinesAreExplained(t *testing.T) {
	const message = "UNetDriver::ProcessRemoteFunction: No owning connection for actor BP_Lever_C_2. " +
		"Function ServerPull will not be processed."
	const stamped = "[2026.03.01-10.15.42:118][ 71]LogNet: Warning: " + message
	r := newRig(t, func(o *console.Options) {
		o.Clinic = []console.Lesson{symptoms[1], {Name: "server-rpc-does-nothing", Title: "A door"}}
	})
	want := r.run(stamped)
	for _, part := range []string{"ServerPull", "BP_Lever_C_2", "clinic 2"} {
		assert.Contains(t, oneLine(want), part)
	}
	assert.Equal(t, want, r.run(message))
	assert.Equal(t, want, r.run("LogNet: Warning: "+message+"\r\n"))

	log := "LogInit: a { brace; and // more\n" + stamped + "\n" + stamped + "\nLogNet: Warning: Something new"
	assert.False(t, console.Incomplete(log))
	r.files["Game.log"] = []byte("Log file open, 03/01/26\n" + log)
	for _, said := range []string{r.run(log), r.run("load Game.log")} {
		assert.Contains(t, said, "(2 times)")
		assert.Contains(t, said, `I do not know the message "Something new"`)
	}
	assert.Contains(t, r.run("history"), "Nothing has happened")
}
