package session

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/inspect"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/socket"
)

// unrealCommand is a line as Unreal's own console takes it.
var unrealCommand = &command{name: "console command"}

func init() { unrealCommand.run = runUnreal } // it runs entries, and the dispatch of those refers to it

var (
	unrealPattern = regexp.MustCompile(`^([A-Za-z]\w*)((?:\.\w+)*)(?:(?:\s*=\s*|\s+)([\w"'/-].*))?$`)
	// Two of our commands share a word with Unreal's, and these arguments are never ours.
	sharedPattern = regexp.MustCompile(`^(?i)(log Log\w+ (off|Verbose|VeryVerbose|Log|Warning|Error|all)|` +
		`stat (fps|unit|unitgraph|game|none))$`)
)

// isUnreal reports whether a piece is a command of Unreal's console. A script's own names come first: with a label
// `net`, whatever can be a statement is one.
func (s *Session) isUnreal(piece string, command *command) bool {
	if command != statement {
		return sharedPattern.MatchString(piece)
	}
	m := unrealPattern.FindStringSubmatch(piece)
	if m == nil {
		return false
	}
	root, name := strings.ToLower(m[1]), m[1]+m[2]
	isPrefixed := m[2] != "" && (root == "net" || root == "netemulation" || root == "book")
	if !isPrefixed && root != "netspeed" && nearest(name) == "" && !isConfigKey(name) {
		return false
	}
	return !s.world.Lang.Knows(m[1]) || m[2] != "" && !lang.Parses(piece)
}

func runUnreal(c *call) error {
	m := unrealPattern.FindStringSubmatch(c.text)
	root, name, value := strings.ToLower(m[1]), m[1]+m[2], m[3]
	_, notVariable := world.FindVariable(c.world.Settings(), name)
	switch {
	case root == "stat" || root == "log":
		return fmt.Errorf("`%s` is Unreal's, and is not here%s", c.text, nearest(root+" "))
	case strings.EqualFold(name, "Net.Iris.PrintReplicatedObjects"):
		return c.viewIris(inspect.Inspector.ReplicatedObjects)
	case strings.EqualFold(name, "Net.Iris.PrintRelevantObjects"):
		return c.viewIris(inspect.Inspector.RelevantObjects)
	case strings.EqualFold(name, "net.Iris.UseIrisReplication") && value == "":
		c.say("net.Iris.UseIrisReplication = %d", map[bool]int{true: 1}[c.world.Setup.UsesIris()])
		return nil
	case isConfigKey(name):
		return c.runAll(c.ctx, "config "+name+"="+value, false)
	case notVariable == nil:
		c.command, c.args = cvarCommand, name+" "+value
		return cvar(c)
	case root == "netspeed":
		c.words = []string{"NetSpeed=" + cmp.Or(value, "?")}
		if !c.world.IsLive() && c.world.Current != c.world.Sim.Server {
			c.words = []string{c.world.Current.Name, c.words[0]}
		}
		c.effect = changes
		return net(c)
	case nearest(name) != "":
		return fmt.Errorf("%s is Unreal's, and is not here%s", name, nearest(name))
	case root == "netemulation":
		return c.emulate(strings.TrimPrefix(m[2], "."), value)
	}
	hint := suggest.Hint(name, world.VariableNames(c.world.Settings()))
	return fmt.Errorf("there is no console variable %q here%s",
		name, cmp.Or(hint, "; `cvar` lists those that there are"))
}

func (c *call) viewIris(draw func(inspect.Inspector) text.Blocks) error {
	if c.world.Iris() == nil || !c.world.Sim.Server.World.GetNetDriver().IsServer() {
		return errors.New("there is no server here that replicates with Iris; start one: new engine=5.5 iris=on")
	}
	return c.view(draw(c.Inspector()), nil)
}

type emulation = socket.FPacketSimulationSettings

var emulationOptions = options[emulation]{
	numberOption("PktLoss", 0, 100, func(e *emulation) *int { return &e.PktLoss }),
	numberOption("PktDup", 0, 100, func(e *emulation) *int { return &e.PktDup }),
	numberOption("PktLag", 0, limits.LagMillis, func(e *emulation) *int { return &e.PktLag }),
	numberOption("PktLagVariance", 0, limits.LagMillis, func(e *emulation) *int { return &e.PktLagVariance }),
	numberOption("PktOrder", 0, 1, func(e *emulation) *int { return &e.PktOrder }),
	lagBound("PktLagMin", func(ms, _, most int) (int, int) { return ms, max(ms, most) }),
	lagBound("PktLagMax", func(ms, least, _ int) (int, int) { return min(ms, least), ms }),
	{"PktEmulationProfile", []string{"Off", "Average", "Bad"}, func(e *emulation, value string) error {
		i, err := choice("the profile", value, "Off", "Average", "Bad")
		*e = []emulation{
			{}, {PktLag: 45, PktLagVariance: 15, PktLoss: 1}, {PktLag: 150, PktLagVariance: 50, PktLoss: 5},
		}[i]
		return err
	}},
}

// lagBound moves one end of the range of lags, which the link keeps as a middle and a variance.
func lagBound(name string, move func(ms, least, most int) (int, int)) option[emulation] {
	return option[emulation]{name: name, set: func(e *emulation, value string) error {
		ms, err := number(name, value, 0, limits.LagMillis)
		least, most := move(ms, max(e.PktLag-e.PktLagVariance, 0), e.PktLag+e.PktLagVariance)
		e.PktLag, e.PktLagVariance = (least+most)/2, (most-least)/2
		return err
	}}
}

// emulate runs NetEmulation.NAME: on a client for its own link, and on the server for all.
func (c *call) emulate(name, value string) error {
	if strings.EqualFold(name, "Off") {
		name, value = "PktEmulationProfile", "Off"
	}
	if value == "" && emulationOptions.has(name) {
		c.listLinks()
		return nil
	}
	word := name + "=" + value
	if err := emulationOptions.apply(new(emulation), word); err != nil {
		return err
	}
	client, links := "", "Every link"
	if !c.world.IsLive() && c.world.Current != c.world.Sim.Server {
		client, links = c.world.Current.Name, c.world.Current.Name+"'s link"
	}
	before := c.world.Link(client).FPacketSimulationSettings
	c.world.Emulate(client, func(e *emulation) { _ = emulationOptions.apply(e, word) }) // it was checked above
	c.effect = changes
	if before == (emulation{}) && c.world.Link(client).FPacketSimulationSettings != before && !strings.Contains(
		strings.ToLower(name), "profile") {
		c.say("%s has that in both directions. In Unreal it acts only on what this machine sends.", links)
	}
	return nil
}

// lacking is well-known commands, variables and keys of Unreal's that are not here, and what comes nearest.
var lacking = []struct{ names, instead string }{
	{`stat `, "`stat net`"},
	{`log |net\.(RPC|Reliable)\.Debug|net\.PackageMap\.Debug\w+`, "`trace verbose`"},
	{`net\.Replication\.DebugProperty|net\.(Dormancy|PushModel)Validate\w*`, "`why ACTOR.PROPERTY`"},
	{`t\.MaxFPS|MaxNetTickRate|LanServerMaxTickRate|slomo`, "`new tickrate=60`"},
	{`DisplayAll|GetAll`, "`show ACTOR.PROPERTY`"},
	{`ShowDebug`, "`show ACTOR`"},
	{`net\.ListActorChannels`, "`channels`"},
	{`net\.ListNetGUID\w*`, "`guids c1`"},
	{`net\.DumpRelevantActors`, "`priorities c1`"},
	{`net\.(DebugDraw|RepMovement\.DrawDebug)`, "`map`"},
	{`Net\.RepGraph\.[\w.]+|ShooterRepGraph\.\w+`, "`graph`"},
	{`ReplicationDriverClassName`, "`new graph=basic`"},
	{`p\.Net\w+`, "`moves CHARACTER`"},
	{`NetProfile|NetTrace\.\w+`, "`stat net`, and `packet` for the bits"},
	{`(NetEmulation\.)?PktIncoming\w+`, "`net`, which acts in both directions"},
	{`(NetEmulation\.)?Pkt(Jitter|FrameDelay|BufferBloatInMS)`, "`net PktLag=100 PktLagVariance=20`"},
	{`NetEmulation\.Drop\w+|(NetEmulation\.)?PktLossBurst`, "`drop next`"},
	{`TotalNetBandwidth|M(ax|in)DynamicBandwidth|ConfiguredLanSpeed`, "`net NetSpeed=10000`"},
	{`GlobalDefault(Server)?GameMode`, "`new gamemode=CLASS`"},
	{`MaxPlayers`, "a game mode's `PreLogin`"},
	{`summon`, "`spawn Class`"},
}

var lackingPatterns = func() (patterns []*regexp.Regexp) {
	for _, l := range lacking {
		patterns = append(patterns, regexp.MustCompile(`^(?i:`+l.names+`)$`))
	}
	return patterns
}()

// nearest returns the end of a sentence about something that is not here, or "" if it is not well known.
func nearest(name string) string {
	for i, pattern := range lackingPatterns {
		if pattern.MatchString(text.Clip(name, 100)) {
			return "; the nearest thing is " + lacking[i].instead
		}
	}
	return ""
}
