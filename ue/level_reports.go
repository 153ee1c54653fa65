package ue

import "fmt"

// The RPCs by which a client and its server tell each other about sublevels. They are the player controller's because
// it is the one actor that both ends are sure to have, and that the client owns.

// FUpdateLevelVisibilityLevelInfo is a client's report on one sublevel.
type FUpdateLevelVisibilityLevelInfo struct {
	PackageName FName
	BIsVisible  bool
}

// report tells the server that this client has shown the level, or has unloaded it.
func (l *ULevelStreaming) report() {
	player := l.world.streaming.reportedTo
	if player == nil || l.reported == l.visible {
		return
	}
	l.reported, l.unacked = l.visible, !l.visible
	player.ServerUpdateLevelVisibility(FUpdateLevelVisibilityLevelInfo{l.PackageName, l.visible})
}

// reportLevelsToNewController catches the server up, once a client has a controller to call on. If that replaces
// another, the old one's last calls may have gone with it.
func (w *UWorld) reportLevelsToNewController() {
	player := w.GetFirstPlayerController()
	if w.netMode != NM_Client || player == w.streaming.reportedTo {
		return
	}
	w.streaming.reportedTo = player
	var reports []FUpdateLevelVisibilityLevelInfo
	for _, l := range w.streaming.all {
		l.unacked = player != nil && (l.unacked || l.reported && !l.visible)
		if player != nil && (l.visible || l.unacked) {
			l.reported = l.visible
			reports = append(reports, FUpdateLevelVisibilityLevelInfo{l.PackageName, l.visible})
		}
	}
	if len(reports) > 0 {
		player.ServerUpdateMultipleLevelsVisibility(reports)
	}
}

// ServerUpdateLevelVisibility_Implementation hands a client's report to its connection.
func (pc *APlayerController) ServerUpdateLevelVisibility_Implementation(report FUpdateLevelVisibilityLevelInfo) {
	if pc.connection != nil && pc.connection.Driver.IsServer() {
		pc.connection.UpdateLevelVisibility(report)
	}
}

// ServerUpdateLevelVisibility_Validate refuses a report on nothing.
func (pc *APlayerController) ServerUpdateLevelVisibility_Validate(report FUpdateLevelVisibilityLevelInfo) bool {
	return report.PackageName != ""
}

// ServerUpdateMultipleLevelsVisibility_Implementation takes several reports, which have cost one reliable bunch.
func (pc *APlayerController) ServerUpdateMultipleLevelsVisibility_Implementation(
	reports []FUpdateLevelVisibilityLevelInfo,
) {
	for _, report := range reports {
		pc.ServerUpdateLevelVisibility_Implementation(report)
	}
}

// ClientUpdateLevelStreamingStatus_Implementation loads or unloads a sublevel on the server's word. The server goes on
// believing the reports alone. There are no hidden levels here, so one that should not be visible is unloaded.
func (pc *APlayerController) ClientUpdateLevelStreamingStatus_Implementation(packageName FName, loaded, visible bool) {
	l := pc.world.GetStreamingLevel(packageName)
	if l == nil {
		pc.world.warn(pc, fmt.Sprintf("ClientUpdateLevelStreamingStatus: there is no level %.200q here", packageName))
		return
	}
	l.want(loaded && visible, true)
}

// ClientAckUpdateLevelVisibility_Implementation lets a client show a level again. Nothing that was sent for the old
// actors can still arrive and be taken for the new ones.
func (pc *APlayerController) ClientAckUpdateLevelVisibility_Implementation(packageName FName) {
	if l := pc.world.streaming.find(packageName); l != nil {
		l.unacked = false
	}
}

// ReplicateStreamingStatus tells a player who has just arrived what the server has told the others.
func (gm *AGameModeBase) ReplicateStreamingStatus(player *APlayerController) {
	if !IsValid(player) || player.connection == nil || player.connection.travelling {
		return
	}
	for _, l := range gm.world.streaming.all {
		if l.commanded {
			player.ClientUpdateLevelStreamingStatus(l.PackageName, l.wanted, l.wanted)
		}
	}
}
