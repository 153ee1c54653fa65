package session

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/replay"
)

const recordedGun = `
spawn Weapon gun
demorec match
run 2s
gun.Ammo = 7
run 2s
demostop
`

var demorecCommand = &command{
	name:    "demorec",
	usage:   "demorec [NAME]",
	summary: "Starts to record the server as a replay",
	details: `
The recording is one more client, which owns nothing and is sent everything. It stays in the session,
through ´new´, until ´reset´ or another of that name. Travel ends it. With no name it is called match.

´cvar demo.RecordHz´ sets its rate, and ´cvar demo.CheckpointUploadDelayInSeconds´ the time between checkpoints.`,
	example: recordedGun,
	effect:  changes,
	yields:  true,
	run: func(c *call) error {
		name := "match"
		if err := c.want(0, 1, ""); err != nil {
			return err
		} else if len(c.words) == 1 {
			name = c.words[0]
		}
		switch {
		case !isName(name):
			return fmt.Errorf("%q cannot name a recording: use letters, digits and _; `demosave` writes a file", name)
		case c.world.Current != c.world.Sim.Server:
			return errors.New("only the server can record here; try `on server demorec " + name + "`")
		}
		if err := c.world.Record(name); err != nil {
			return err
		}
		c.say("Recording %s.", name)
		return nil
	},
}

var demostopCommand = &command{
	name:    "demostop",
	usage:   "demostop",
	summary: "Ends the recording, or if there is none, the playback",
	example: recordedGun,
	effect:  changes,
	yields:  true,
	run: func(c *call) error {
		if err := c.want(0, 0, ""); err != nil {
			return err
		}
		if driver, name := c.world.Recording(); driver != nil {
			c.world.MarkChanged()
			driver.StopRecordingReplay()
			c.emit(c.world.Views.NarrateAtPrompt()...)
			c.say("Recorded %s: %s.", name, describeRecording(driver.Bytes()))
			return nil
		}
		name, err := c.world.Playing()
		if err != nil {
			return errors.New("nothing is being recorded or played")
		}
		c.world.StopPlaying()
		c.say("Stopped playing %s. The machine demo is gone.", name)
		return nil
	},
}

// describeRecording is for a file that is known to be readable.
func describeRecording(file []byte) string {
	r, err := replay.Read(file)
	if err != nil {
		return err.Error()
	}
	return strings.Join([]string{
		text.ReplayTime(float64(r.LengthMS) / 1000), text.Count(len(r.Frames), "frame"),
		text.Count(len(r.Checkpoints), "checkpoint"), text.Count(len(file), "byte"),
	}, ", ")
}

var demoplayCommand = &command{
	name:    "demoplay",
	usage:   "demoplay NAME\ndemoplay FILE",
	summary: "Plays a recording on one more machine, called demo",
	details: `
It plays as time passes, beside the game. Labels work there as they did when they were recorded, and so do
´on demo´, ´show´, ´log´ and ´why´. It uses this world's classes and map, which may have changed since.`,
	example:  recordedGun + "demoplay match\nrun 1s\nshow gun",
	effect:   changes,
	yields:   true,
	complete: positional(recordings, nil),
	run: func(c *call) error {
		if err := c.want(1, 1, "a recording's name, or a file's"); err != nil {
			return err
		}
		name := fileName(c.words[0])
		file, err := c.recordingOrFile(name)
		if err == nil {
			err = c.world.Play(name, file)
		}
		if err != nil {
			return err
		}
		c.say("demo is playing %s, which lasts %s.", name, text.ReplayTime(c.world.Playback.GetDemoTotalTime()))
		if r, _ := replay.Read(file); r.Damage != nil {
			c.say("That is as far as it can be read: %v.", r.Damage)
		}
		return nil
	},
}

func recordings(s *Session, _ []string, _ string) []string { return s.world.RecordingNames() }

// recordingOrFile reads a file once. The history keeps its bytes, so that `back` does not depend on the disk.
func (c *call) recordingOrFile(name string) (file []byte, err error) {
	if file = c.world.RecordingFile(name); file != nil {
		return file, nil
	}
	if c.file = c.replayedFile; c.file != nil {
		return c.file, nil
	}
	if c.config.Files != nil {
		c.file, err = c.config.Files.ReadFile(name)
	}
	if c.config.Files == nil || errors.Is(err, fs.ErrNotExist) {
		return nil, c.noRecording(name, " or file")
	}
	return c.file, err
}

func (c *call) noRecording(name, orElse string) error {
	hint := "`demorec NAME` makes one"
	if names := c.world.RecordingNames(); len(names) > 0 {
		hint = "this session has " + text.Some(names, 5)
	}
	return fmt.Errorf("there is no recording%s called %q; %s", orElse, name, hint)
}

var demoscrubCommand = &command{
	name:    "demoscrub",
	usage:   "demoscrub SECONDS",
	summary: "Jumps to a time in the recording that is playing",
	details: `
It loads the last checkpoint before that time, unless it is past that already, and reads on in one go. Calls
are skipped, and OnReps put off until it arrives. No frame of the game passes.`,
	example: recordedGun + "demoplay match\ndemoscrub 3\non demo expect gun.Ammo == 7",
	effect:  changes,
	yields:  true,
	run: func(c *call) error {
		seconds, err := c.playbackNumber("a time in seconds, such as 12.5", "s")
		if err != nil {
			return err
		}
		if length := c.world.Playback.GetDemoTotalTime(); !(seconds >= 0 && seconds <= length+0.005) {
			return fmt.Errorf("the recording runs from 0 to %s", text.ReplayTime(length))
		}
		c.world.MarkChanged()
		_ = c.world.Playback.GotoTimeInSeconds(min(seconds, c.world.Playback.GetDemoTotalTime())) // narration tells
		return nil
	},
}

// playbackNumber reads the one argument of a command that needs a playback.
func (c *call) playbackNumber(what, unit string) (float64, error) {
	if _, err := c.world.Playing(); err != nil {
		return 0, err
	}
	if c.world.Sim.Demo.World.GetNetDriver() == nil {
		return 0, errors.New("demo has left the recording's map; `demoplay` starts it again")
	}
	if err := c.want(1, 1, what); err != nil {
		return 0, err
	}
	value, err := strconv.ParseFloat(strings.TrimSuffix(strings.ToLower(c.words[0]), unit), 64)
	if err != nil {
		return 0, c.misuse("%q is not %s", c.words[0], what)
	}
	return value, nil
}

var demopauseCommand = &command{
	name:    "demopause",
	usage:   "demopause",
	summary: "Pauses the playback, or resumes it",
	details: "While it is paused nothing ticks on demo, but it can still jump.",
	example: recordedGun + "demoplay match\ndemopause\nrun 3s\non demo expect gun.Ammo == 30",
	effect:  changes,
	yields:  true,
	run: func(c *call) error {
		_, err := c.world.Playing()
		if err == nil {
			err = c.want(0, 0, "")
		}
		if err != nil {
			return err
		}
		playback, state := c.world.Playback, "is paused at"
		if playback.SetPaused(!playback.IsPaused()); !playback.IsPaused() {
			state = "plays on from"
		}
		c.say("demo %s %s.", state, text.ReplayTime(playback.GetDemoCurrentTime()))
		return nil
	},
}

var demospeedCommand = &command{
	name:    "demospeed",
	usage:   "demospeed FACTOR",
	summary: "Sets how fast the playback runs",
	details: "At 2, demo plays two seconds in one. Unlike a jump, that runs every call.",
	example: recordedGun + "demoplay match\ndemospeed 4\nrun 20\non demo expect gun.Ammo == 7",
	effect:  changes,
	yields:  true,
	run: func(c *call) error {
		const slowest, fastest = 0.01, 100
		speed, err := c.playbackNumber("a speed, such as 2 or 0.5", "x")
		switch {
		case err != nil:
			return err
		case !(speed >= slowest && speed <= fastest):
			return fmt.Errorf("a speed is from %v to %v; `demopause` stops the playback", slowest, fastest)
		}
		return c.world.Playback.SetDemoPlayTimeDilation(speed)
	},
}

var demosaveCommand = &command{
	name:     "demosave",
	usage:    "demosave NAME FILE [overwrite]",
	summary:  "Writes a recording as a replay file",
	details:  "´demoplay FILE´ plays it in any world that has its classes. ´decode FILE´ needs none.",
	example:  recordedGun + "demosave match match.replay\ndemoplay match.replay",
	yields:   true,
	complete: positional(recordings, nil, keywords("overwrite")),
	run: func(c *call) error {
		if err := c.want(2, 3, "a recording's name and a file's"); err != nil {
			return err
		}
		file := c.world.RecordingFile(c.words[0])
		if file == nil {
			return c.noRecording(c.words[0], "")
		}
		c.words = c.words[1:]
		name, err := c.writeFile(file)
		if err == nil {
			c.say("Wrote %s: %s.", name, describeRecording(file))
		}
		return err
	},
}
