package replay

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/core"
)

const (
	fileMagic   = 0x1CA2E27F
	headerMagic = 0x2CF5A13D

	// The versions of Unreal 4.23.
	fileVersion          = 5
	demoVersion          = 14
	engineNetworkVersion = 11

	// ourBranch stands where Unreal names its source branch, and so tells our files from Unreal's.
	ourBranch = "replrepl"
)

// A Header is what a file says about itself.
type Header struct {
	// These begin the file.
	FileVersion    uint32
	LengthMS       uint32
	NetworkVersion uint32
	Title          string
	Live           bool // it was still being recorded
	Compressed     bool
	Encrypted      bool

	// These are in the header chunk.
	DemoVersion          uint32
	EngineNetworkVersion uint32
	Engine               [3]uint16
	Branch               string
	Levels               []Level
	flags                uint32

	// These are ours, and are kept where a game may put its own strings.
	Format  int // 0 if Unreal wrote the file
	Profile string
}

// A Level is a map, and when it was entered.
type Level struct {
	Path   string
	TimeMS uint32
}

// hasLevelIndices reports whether each packet says which sublevel it is for.
func (h *Header) hasLevelIndices() bool { return h.flags&2 != 0 }

// serializeStart moves what comes before the chunks. Only version 5 has been seen. The others' layouts are
// unconfirmed, and serve only to let a refusal say what the file is.
func (h *Header) serializeStart(ar *core.FArchive) {
	magic := uint32(fileMagic)
	u32(ar, &magic)
	u32(ar, &h.FileVersion)
	if h.FileVersion >= 7 {
		list(ar, u32, new([][20]byte), func(ar *core.FArchive, customVersion *[20]byte) {
			ar.SerializeBytes("", customVersion[:])
		})
	}
	u32(ar, &h.LengthMS)
	u32(ar, &h.NetworkVersion)
	u32(ar, new(uint32)) // changelist
	text(ar, &h.Title)
	h.Title = strings.TrimRight(h.Title, " ") // Unreal pads it, so as to change it in place
	h.Live = flag(ar, h.Live, 32)
	if h.FileVersion >= 3 {
		core.SerializeBits(ar, "", new(uint64), 64) // the date: ours has none, as the engine reads no clock
	}
	if h.FileVersion >= 2 {
		h.Compressed = flag(ar, h.Compressed, 32)
	}
	if h.FileVersion >= 6 {
		h.Encrypted = flag(ar, h.Encrypted, 32)
		blob(ar, new([]byte)) // the key
	}
}

// serializeChunk moves the body of the header chunk. In a version whose layout is not known it stops early.
func (h *Header) serializeChunk(ar *core.FArchive) {
	magic := uint32(headerMagic)
	u32(ar, &magic)
	if magic != headerMagic {
		ar.SetError(errors.New("it does not begin with the number that marks one"))
	}
	u32(ar, &h.DemoVersion)
	if h.DemoVersion < 13 || h.DemoVersion > 18 {
		return
	}
	checksum := h.NetworkVersion
	u32(ar, &checksum)
	u32(ar, &h.EngineNetworkVersion)
	u32(ar, new(uint32))                    // the game's network version
	ar.SerializeBytes("", make([]byte, 16)) // the recording's id
	for i := range h.Engine {
		core.SerializeBits(ar, "", &h.Engine[i], 16)
	}
	u32(ar, new(uint32)) // changelist
	text(ar, &h.Branch)
	if h.DemoVersion > 16 {
		return
	}
	list(ar, u32, &h.Levels, func(ar *core.FArchive, level *Level) {
		text(ar, &level.Path)
		u32(ar, &level.TimeMS)
	})
	u32(ar, &h.flags)
	h.serializeGameStrings(ar)
}

func (h *Header) serializeGameStrings(ar *core.FArchive) {
	var all []string
	if h.Format != 0 {
		all = []string{"format=" + strconv.Itoa(h.Format), "engine=" + h.Profile}
	}
	list(ar, u32, &all, text)
	if ar.IsSaving() || h.Branch != ourBranch {
		return
	}
	for _, s := range all {
		switch key, value, _ := strings.Cut(s, "="); key {
		case "format":
			h.Format, _ = strconv.Atoi(value)
		case "engine":
			h.Profile = value
		}
	}
	if h.Format < 1 {
		ar.SetError(errors.New("it does not say which format it is in"))
	}
}

// obstacles returns every reason why the frames cannot be read.
func (h *Header) obstacles() (causes []string) {
	if h.Encrypted {
		causes = append(causes, "it is encrypted")
	}
	if h.Compressed {
		causes = append(causes, "it is compressed, which games do with Oodle, a proprietary codec")
	}
	if h.Format > Format {
		causes = append(causes, fmt.Sprintf("a later replrepl wrote it in format %d, and this one reads up to %d",
			h.Format, Format))
	}
	var unseen []string
	for _, v := range []struct {
		name      string
		got, want uint32
	}{
		{"file", h.FileVersion, fileVersion},
		{"demo", h.DemoVersion, demoVersion},
		{"engine network", h.EngineNetworkVersion, engineNetworkVersion},
	} {
		if v.got != v.want && (v.got != 0 || v.name == "file") { // 0 is one that could not be reached
			unseen = append(unseen, fmt.Sprintf("%s version %d, not %d", v.name, v.got, v.want))
		}
	}
	if unseen != nil {
		causes = append(causes, "it is of a version that we have not seen ("+strings.Join(unseen, "; ")+
			"), as only Unreal 4.23's has been checked")
	}
	return causes
}

// A Refusal is the error for a replay whose frames cannot be read.
type Refusal struct {
	Header Header // as much as could be read
	Causes []string
}

func (r *Refusal) Error() string {
	return "this replay cannot be read: " + strings.Join(r.Causes, "; and ")
}
