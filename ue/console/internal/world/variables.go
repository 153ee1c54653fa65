package world

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/suggest"
)

// Settings returns the settings in force on the current machine.
func (w *World) Settings() *ue.NetSettings { return &w.Current.World.Settings }

// VariableNames returns the names of the console variables.
func VariableNames(settings *ue.NetSettings) (names []string) {
	for _, v := range settings.ConsoleVariables() {
		names = append(names, v.Name)
	}
	return names
}

// FindVariable returns a console variable by name, with or without its prefix.
func FindVariable(settings *ue.NetSettings, name string) (ue.ConsoleVariable, error) {
	for _, v := range settings.ConsoleVariables() {
		if _, short, _ := strings.Cut(v.Name, "."); strings.EqualFold(v.Name, name) || strings.EqualFold(short, name) {
			return v, nil
		}
	}
	hint := suggest.Hint(name, VariableNames(settings))
	if hint == "" {
		hint = "; `cvar` lists them"
	}
	return ue.ConsoleVariable{}, fmt.Errorf("there is no console variable %q%s", name, hint)
}

// SetVariable sets a console variable in one set of settings.
func SetVariable(settings *ue.NetSettings, name, value string) error {
	v, err := FindVariable(settings, name)
	if err != nil {
		return err
	}
	return v.Set(value)
}

// SetVariable sets a console variable on every machine.
func (w *World) SetVariable(name, value string) error {
	v, _ := FindVariable(w.Settings(), name) // a wrong name is reported below
	if v.Name == "net.AutoRegisterReplicatedProperties" && value != v.Get() {
		return fmt.Errorf("%s is read as a world starts; use `new %[1]s=%s`", v.Name, value)
	}
	for _, m := range w.Shown() {
		if err := SetVariable(&m.World.Settings, name, value); err != nil {
			return err // from the first machine, so none has changed
		}
		w.Journal.Steered(m.Name)
	}
	return nil
}
