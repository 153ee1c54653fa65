package ue

import (
	"fmt"
	"slices"
	"strings"
)

// ETravelType says how much of the last URL a new one inherits.
type ETravelType uint8

// The types of travel.
const (
	TRAVEL_Absolute ETravelType = iota // nothing
	TRAVEL_Partial                     // its options
	TRAVEL_Relative                    // its options, and its server
)

var travelTypeNames = []string{"TRAVEL_Absolute", "TRAVEL_Partial", "TRAVEL_Relative"}

// EnumNames returns the names of the types.
func (ETravelType) EnumNames() []string { return travelTypeNames }

// FURL is somewhere to travel to: a map on this machine, or a server, which chooses the map.
type FURL struct {
	Host string // empty for this machine
	Map  FName
	Op   []string // its options, such as "listen" and "Name=Ada"
}

// String returns the URL as it is typed.
func (u FURL) String() string { return u.target() + u.options() }

func (u FURL) target() string {
	if u.Host != "" {
		return u.Host
	}
	return string(u.Map)
}

func (u FURL) options() string {
	if len(u.Op) == 0 {
		return ""
	}
	return "?" + strings.Join(u.Op, "?")
}

// HasOption reports whether the URL has an option of that name, with or without a value.
func (u FURL) HasOption(key string) bool { return slices.ContainsFunc(u.Op, hasKey(key)) }

func hasKey(key string) func(option string) bool {
	return func(option string) bool {
		name, _, _ := strings.Cut(option, "=")
		return strings.EqualFold(name, key)
	}
}

// withOptions returns the URL with options such as "?listen?Team=1" added. Each replaces any of its name.
func (u FURL) withOptions(options string) FURL {
	u.Op = slices.Clone(u.Op)
	for option := range strings.SplitSeq(options, "?") {
		if key, _, _ := strings.Cut(option, "="); key != "" {
			u.Op = append(slices.DeleteFunc(u.Op, hasKey(key)), option)
		}
	}
	return u
}

const maxURLBytes = 1024

// resolveURL reads text such as "Arena?listen" or "127.0.0.1:7777?Name=Ada", and fills in what it leaves out.
func (w *UWorld) resolveURL(text string, travelType ETravelType) (url FURL, err error) {
	last, remote := w.context.LastURL, w.context.LastRemoteURL
	if travelType != TRAVEL_Absolute {
		url.Op = last.Op
	}
	if travelType == TRAVEL_Relative {
		url.Host = last.Host
	}
	target, options, _ := strings.Cut(text, "?")
	switch name, isMap := w.findMap(target); {
	case len(text)+len(url.options()) > maxURLBytes:
		return url, fmt.Errorf("a URL may be %d bytes long at most, with the options that it inherits", maxURLBytes)
	case target == "":
		url.Map = last.Map
	case isMap:
		url.Map = name
	case target == remote.Host:
		url = remote.withOptions(url.options())
	case strings.Contains(target, ":"):
		url.Host = target
	default:
		return url, w.errNoMap(target)
	}
	url = url.withOptions(options)
	_, err = w.gameModeClass(url)
	return url, err
}

// findMap returns a map's own spelling of its name, given that or its package's.
func (w *UWorld) findMap(name string) (FName, bool) {
	for _, known := range w.config.Game.Maps() {
		if known.IsEqual(FName(name)) || mapPackage(known).IsEqual(FName(name)) {
			return known, true
		}
	}
	return "", false
}

func (w *UWorld) errNoMap(name string) error {
	var names []string
	for _, known := range w.config.Game.Maps() {
		names = append(names, string(known))
	}
	return fmt.Errorf("there is no map called %.80q; this machine has %s", name, strings.Join(names, ", "))
}

// gameModeClass returns the class that a URL's option "game" names, or without one the project's.
func (w *UWorld) gameModeClass(url FURL) (*UClass, error) {
	name := ParseOption(url.options(), "game")
	if name == "" {
		return w.config.Game.GameMode, nil
	}
	class := w.Classes().FindClass(name[strings.LastIndexByte(name, '.')+1:])
	if class == nil {
		return nil, fmt.Errorf("the option game=%.80s names no class", name)
	}
	return class, checkClass[AGameModeBase](w.Classes(), "the game mode", class)
}

func mapPackage(name FName) FName { return mapsFolder + name }
