package recording

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/replay"
)

// names is what a file has said of its objects and fields. A second reading starts with what the first has learnt,
// and so can name an actor that is referred to before it is spawned.
type names struct {
	resolver payload.Resolver[*object]
	objects  map[uint32]*object
	table    replay.Table
	ours     bool // we wrote the file

	classes    map[string]*class // by path
	byName     map[string]*class
	byChecksum map[uint32]*class
	functions  map[string]string // the path of the latest group of parameters for each RPC's name
	kinds      map[kindKey]*kind
}

// An object is what stands for one in a recording.
type object struct {
	guid      uint32
	name      string // the last part of its path, if it has one
	path      string
	label     string
	labelled  bool // at the prompt, when it was recorded
	checksum  uint32
	class     *class
	tornOff   bool
	spawnedAt *payload.SpawnInfo // while its opening bunch is being read
}

type class struct{ path, name string }

var unknownClass = &class{name: "(unknown)"}

func newNames(ours bool) *names {
	n := &names{
		objects: map[uint32]*object{}, ours: ours, classes: map[string]*class{}, byName: map[string]*class{},
		byChecksum: map[uint32]*class{}, functions: map[string]string{}, kinds: map[kindKey]*kind{},
	}
	n.resolver = payload.Resolver[*object]{Referenced: n.object, Known: n.object, Exported: n.exported}
	return n
}

// printable makes a file's text safe to show, and short enough to repeat on every line.
func printable(s string) string {
	const most = 250
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text.Clip(s[:min(len(s), 4*most)], most))
}

func (n *names) object(guid uint32) *object {
	if guid != 0 && n.objects[guid] == nil {
		n.objects[guid] = &object{guid: guid, label: fmt.Sprint("#", guid)}
	}
	return n.objects[guid]
}

func (n *names) reference(guid uint32) payload.Reference[*object] {
	return payload.Reference[*object]{GUID: guid, Object: n.object(guid)}
}

func (n *names) exported(e payload.Export[*object]) *object {
	o := n.object(e.GUID)
	if o == nil || e.GUID == payload.Unassigned {
		o = new(object)
	}
	o.name, o.checksum = printable(e.Name), cmp.Or(e.Checksum, o.checksum)
	o.path, o.label = o.name, o.name
	if outer := e.Outer.Object; outer != nil {
		o.path = printable(outer.path + "." + o.name)
		if e.Outer.IsDynamic() || strings.Contains(outer.path, ".PersistentLevel.") {
			o.label = printable(outer.label + "." + o.name)
		}
	}
	return o
}

func (n *names) readReference(bits *core.FBitReader, label string) string {
	ref := n.resolver.ReadReference(&bits.FArchive, label)
	if ref.Object == nil {
		return "None"
	}
	return ref.Object.label
}

func (o *object) setClass(c *class) {
	o.class = c
	if o.name == "" && !o.labelled {
		o.label = fmt.Sprint(c.name, "#", o.guid)
	}
}

func (n *names) class(path string) *class {
	if n.classes[path] == nil {
		c := &class{path, path[strings.LastIndexAny(path, "./")+1:]}
		n.classes[path], n.byName[c.name], n.byChecksum[crc32.ChecksumIEEE([]byte(path))] = c, c, c
	}
	return n.classes[path]
}

func (n *names) classOfArchetype(archetype *object) *class {
	if !strings.HasPrefix(archetype.name, "Default__") {
		return n.classOf(archetype)
	}
	return n.class(strings.Replace(archetype.path, "Default__", "", 1))
}

// classOf finds the class of an object that was not spawned, which a game learns by loading the map. Our files have
// a checksum of the class's path. In Unreal's there is only the name, which the editor makes from the class's.
func (n *names) classOf(o *object) *class {
	if o.class == nil && n.ours {
		o.class = n.byChecksum[o.checksum]
	} else if o.class == nil {
		stem := strings.TrimSuffix(strings.TrimRight(o.name, "0123456789"), "_")
		if stem == "WorldInfo" { // the class's name in Unreal 3, which old maps have kept
			stem = "WorldSettings"
		}
		o.class = cmp.Or(n.byName[stem], n.byName[stem+"_C"])
	}
	return cmp.Or(o.class, unknownClass)
}

func (n *names) addGroups(groups []replay.Group) {
	for _, g := range groups {
		g.Path, g.Fields = printable(g.Path), slices.Clone(g.Fields)
		for i := range g.Fields {
			g.Fields[i].Name = printable(g.Fields[i].Name)
		}
		n.table.Add([]replay.Group{g})
		if _, function, isFunction := strings.Cut(g.Path, ":"); isFunction {
			n.functions[function] = g.Path
		} else if g.Path != "" && !strings.HasSuffix(g.Path, "_ClassNetCache") {
			n.class(g.Path)
		}
	}
}

// parametersOf returns the group of an RPC, or nil if there is none by that name. An inherited one's is under the
// class that declares it, and the file does not say which that is.
func (n *names) parametersOf(c *class, function string) *replay.KnownGroup {
	return cmp.Or(n.table.Find(c.path+":"+function), n.table.Find(n.functions[function]))
}

func fieldOf(g *replay.KnownGroup, handle uint32) replay.Field {
	if field, named := g.Field(handle); named {
		return field
	}
	return replay.Field{Handle: handle, Name: fmt.Sprint("field ", handle)}
}
