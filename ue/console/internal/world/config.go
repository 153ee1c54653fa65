package world

import "github.com/replbook/replbook/ue/socket"

// Emulate changes the emulation of one client's link or, for the empty name, of every link.
func (w *World) Emulate(client string, change func(*socket.FPacketSimulationSettings)) {
	hosts := []string{client}
	if client == "" {
		hosts = append(hosts, w.Machines()[1:]...)
	}
	changed := make([]socket.FPacketSimulationSettings, len(hosts))
	for i, host := range hosts { // all are read first, since setting the empty name's resets the rest
		changed[i] = w.Sim.Network.Emulation(host)
		change(&changed[i])
	}
	for i, host := range hosts {
		w.Sim.Network.SetEmulation(host, changed[i])
	}
}

// Reconfigure makes a change of a Setup's settings or emulation in this running world.
func (w *World) Reconfigure(change func(*Setup)) {
	for _, m := range w.All() {
		setup := Setup{Settings: m.World.Settings}
		change(&setup)
		m.World.Settings = setup.Settings
		w.Journal.Steered(m.Name)
	}
	w.Emulate("", func(e *socket.FPacketSimulationSettings) {
		setup := Setup{Emulation: *e}
		change(&setup)
		*e = setup.Emulation
	})
	w.MarkChanged()
}

// maxClientRate returns the one cap that the engine has, for Unreal's two.
func (s Setup) maxClientRate() int {
	a, b := s.RateCaps[0], s.RateCaps[1]
	switch {
	case a == 0 && b == 0:
		return s.Settings.MaxClientRate
	case a == 0 || b == 0:
		return a + b
	}
	return min(a, b)
}
