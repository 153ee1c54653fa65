package object

// IsBlueprint reports whether the class, or one that it descends from, was declared as a Blueprint.
func (c *UClass) IsBlueprint() bool {
	return c != nil && c.script != nil && (c.script.Blueprint || c.Super.IsBlueprint())
}

// HasLocalRepNotify reports whether a Set node calls the property's RepNotify itself. That goes by the class which
// declares the variable: one that is inherited from C++ has its OnRep called only when a value is received.
func (p *UProperty) HasLocalRepNotify() bool {
	return p.Replicated && p.RepNotifyFunc != "" && p.Owner.IsBlueprint()
}
