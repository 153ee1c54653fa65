package ue

// The distances at which an actor's priority changes.
const (
	CLOSEPROXIMITY     = 500
	NEARSIGHTTHRESHOLD = 2000
	MEDSIGHTTHRESHOLD  = 3162
	FARSIGHTTHRESHOLD  = 8000
)

// GetNetPriority is NetPriority, times how long the viewer has waited, times how likely the viewer is
// to notice. The wait is what prevents starvation: whatever is left out ranks higher next time.
func (a *AActor) GetNetPriority(viewer *FNetViewer, waited float32) float32 {
	owner := a.GetOwner()
	if a.BNetUseOwnerRelevancy && owner != nil {
		return owner.callGetNetPriority(viewer, waited)
	}
	return a.NetPriority * waited * a.prominence(viewer)
}

func (a *AActor) prominence(viewer *FNetViewer) float32 {
	offset := a.GetActorLocation().Sub(viewer.ViewLocation)
	distance, ahead := offset.Size(), offset.Dot(viewer.ViewDir) // ahead is negative behind the viewer
	switch {
	case a.concerns(viewer):
		return 4
	case a.BHidden:
		return 1
	case ahead < 0 && distance > NEARSIGHTTHRESHOLD:
		return 0.2
	case ahead < 0 && distance > CLOSEPROXIMITY:
		return 0.4
	case ahead < 0:
		return 1
	case distance < FARSIGHTTHRESHOLD && ahead*ahead > 0.5*offset.SizeSquared(): // within 45° of the view
		return 2
	case distance > MEDSIGHTTHRESHOLD:
		return 0.4
	}
	return 1
}
