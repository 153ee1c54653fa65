package handler

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

const (
	nonceBytes = 12
	tagBytes   = 16
)

var (
	errPlaintext = errors.New("not encrypted, though the other end has started to encrypt")
	errNoKey     = errors.New("encrypted, but this end has no key")
	errTampered  = errors.New("failed authentication: it was altered, or the keys differ")
)

// FEncryptionComponent hides packets and detects changes to them, with AES-GCM. Its zero value has
// no key, and passes packets through. The framing is our own.
//
//	| bEncrypted = 0 | packet |
//	| bEncrypted = 1 | nonce | packet and a stop bit, encrypted | tag |
//	        1           96              whole bytes              128
//
// Having a key and using it are separate steps. NMT_EncryptionAck tells the client to start, and
// if it is lost, the second copy is already encrypted. The client can read it all the same.
type FEncryptionComponent struct {
	port         *Port
	aead         cipher.AEAD
	enabled      bool
	peerEncrypts bool
	// nonce is the last one used. GCM is broken by a single repeat under one key, and a key may
	// serve many connections. So the first bit is the direction, and the rest count up from a
	// random start.
	nonce [nonceBytes]byte

	plain    core.FBitWriter
	sealed   []byte
	received []byte
}

// Initialize implements ActiveComponent.
func (c *FEncryptionComponent) Initialize(port *Port) { c.port = port }

// Tick implements ActiveComponent.
func (*FEncryptionComponent) Tick(float64) {}

// SetEncryptionKey sets a key of 16, 24 or 32 bytes. Encrypted packets can be read from now on.
func (c *FEncryptionComponent) SetEncryptionKey(key []byte) error {
	block, err := aes.NewCipher(key)
	if err != nil {
		return fmt.Errorf("an encryption key has 16, 24 or 32 bytes, and this one has %d", len(key))
	}
	var nonce [nonceBytes]byte
	_, err = io.ReadFull(c.port.handler.endpoint.Random, nonce[:])
	if err != nil {
		return fmt.Errorf("making a nonce: %w", err)
	}
	nonce[0] = nonce[0]&^1 | direction(c.port.IsServer())
	c.nonce = nonce
	c.aead, err = cipher.NewGCM(block)
	return err
}

func direction(fromServer bool) byte {
	if fromServer {
		return 1
	}
	return 0
}

// EnableEncryption encrypts every packet sent from now on. It needs a key.
func (c *FEncryptionComponent) EnableEncryption() error {
	if c.aead == nil {
		return errors.New("encryption cannot be enabled before a key is set")
	}
	if listener := c.port.handler.endpoint.Trace; listener != nil && !c.enabled {
		listener(trace.EncryptionEnabled{Conn: c.port.conn()})
	}
	c.enabled = true
	return nil
}

// IsEncryptionEnabled reports whether outgoing packets are encrypted.
func (c *FEncryptionComponent) IsEncryptionEnabled() bool { return c.enabled }

// GetReservedPacketBits implements HandlerComponent.
func (*FEncryptionComponent) GetReservedPacketBits() int { return 1 + 8*(nonceBytes+1+tagBytes) }

// Outgoing seals the packet. The tag also covers the connection's cookie, so that a packet from
// another connection with the same key is refused.
func (c *FEncryptionComponent) Outgoing(out, packet *core.FBitWriter) error {
	out.SerializeBool("bEncrypted", &c.enabled)
	if !c.enabled {
		out.Append(packet)
		return nil
	}
	c.plain.Reset()
	c.plain.Append(packet)
	wire.Terminate(&c.plain.FArchive)

	counter := c.nonce[nonceBytes-8:]
	binary.BigEndian.PutUint64(counter, binary.BigEndian.Uint64(counter)+1)
	c.sealed = c.aead.Seal(c.sealed[:0], c.nonce[:], c.plain.GetData(), c.cookie())

	tag := len(c.sealed) - tagBytes
	out.SerializeBytes("nonce", c.nonce[:])
	out.SerializeBytes("ciphertext", c.sealed[:tag])
	out.SerializeBytes("authentication tag", c.sealed[tag:])
	return nil
}

// Incoming opens a sealed packet. After the first, it takes no other kind.
func (c *FEncryptionComponent) Incoming(packet *core.FBitReader) error {
	var encrypted bool
	packet.SerializeBool("bEncrypted", &encrypted)
	size := packet.GetBitsLeft() / 8
	switch {
	case !encrypted && c.peerEncrypts:
		return errPlaintext
	case !encrypted:
		return nil
	case c.aead == nil:
		return errNoKey
	case packet.GetBitsLeft()%8 != 0 || size <= nonceBytes+tagBytes:
		return errTampered
	}
	c.received = append(c.received[:0], make([]byte, size)...)
	packet.SerializeBytes("ciphertext", c.received)
	nonce, sealed := c.received[:nonceBytes], c.received[nonceBytes:]
	plain, err := c.aead.Open(sealed[:0], nonce, sealed, c.cookie())
	if err != nil || nonce[0]&1 == direction(c.port.IsServer()) { // the second: one of our own, sent back
		return errTampered
	}
	c.peerEncrypts = true
	*packet, err = wire.Unterminate(plain)
	return err
}

func (c *FEncryptionComponent) cookie() []byte { return c.port.handler.stateless.authorisedCookie[:] }
