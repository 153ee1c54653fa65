package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/live/bridge"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// A wasmConsole is the console in the page's worker.
type wasmConsole struct {
	liveTab
	out    bytes.Buffer
	prompt string
}

func (c *wasmConsole) ask(request bridge.Request) error {
	encoded, err := json.Marshal(request)
	require.NoError(c.t, err)
	var reply bridge.Reply
	require.NoError(c.t, json.Unmarshal([]byte(c.value(fmt.Sprintf(`(async () => {
		window.engine ??= new (await import("./assets/live/engine.js")).Engine();
		const earlier = [];
		const reply = await engine.ask(%s, (part) => earlier.push(...(part.Blocks ?? [])));
		return JSON.stringify({ ...reply, Blocks: [...earlier, ...(reply.Blocks ?? [])] });
	})()`, encoded))), &reply))
	for _, block := range reply.Blocks {
		describe(&c.out, block)
	}
	if c.prompt = reply.Prompt; reply.Error != "" {
		return errors.New(reply.Error)
	}
	return nil
}

func describe(out *bytes.Buffer, block bridge.Block) {
	for _, line := range block.Lines {
		fmt.Fprintf(out, "%s %d %#v\n", block.Kind, line.Hang, append(output.Text{}, line.Text...))
	}
}

func (c *wasmConsole) Exec(_ context.Context, input string) error {
	return c.ask(bridge.Request{Op: "exec", Text: input})
}

func (c *wasmConsole) Prompt() string { return c.prompt }

// sameOutput runs the checkout's lessons both natively and in WebAssembly. Not even a call stack's
// line numbers may differ.
func (b liveTab) sameOutput(files ...string) {
	for _, file := range files {
		text, err := fs.ReadFile(checkout, file)
		require.NoError(b.t, err)
		lesson, err := walkthroughs.Parse(file, text)
		require.NoError(b.t, err)

		var out bytes.Buffer
		options := walkthroughs.ConsoleOptions(nil)
		options.Show = func(b output.Block) { describe(&out, bridge.Block{Kind: b.Kind, Lines: b.Lines()}) }
		c, err := console.New(options)
		require.NoError(b.t, err)
		native, err := lesson.Run(b.ctx, c, &out, nil)
		require.NoError(b.t, err)

		wasm := &wasmConsole{liveTab: b}
		require.NoError(b.t, wasm.ask(bridge.Request{Op: "start"}))
		if inBrowser, err := lesson.Run(b.ctx, wasm, &wasm.out, nil); assert.NoError(b.t, err) {
			assert.Equal(b.t, string(native.Markdown()), string(inBrowser.Markdown()), file)
		}
	}
}
