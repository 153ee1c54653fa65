package handler

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io"
	"math"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// How long secrets and cookies last, in seconds. A cookie outlives one rotation, but not two.
const (
	SECRET_UPDATE_TIME          = 15.0
	SECRET_UPDATE_TIME_VARIANCE = 5.0
	MIN_COOKIE_LIFETIME         = SECRET_UPDATE_TIME
	MAX_COOKIE_LIFETIME         = 2 * (SECRET_UPDATE_TIME + SECRET_UPDATE_TIME_VARIANCE)
)

const secretBytes = 64

var (
	errNoConnection  = errors.New("data from an address that has no connection")
	errCookieExpired = errors.New("the cookie has expired")
	errCookieForged  = errors.New("the cookie is not one that this server gave to that address")
)

// Connectionless is the server's side of the handshake, for addresses that have no connection.
//
// The sender's address on a datagram can be forged, so the server spends no memory on it until the
// sender proves that it can also receive there. The server does not even remember its challenge:
// the cookie is a signature on address and time, which it can work out again when the echo comes.
type Connectionless struct {
	endpoint     *Endpoint
	startTime    float64
	secrets      [2]hash.Hash // an HMAC under each
	activeSecret uint8
	lastRotation float64 // a timestamp
	nextRotation float64 // a time
	reply        buffer
	scratch      []byte
}

// A Pass says that a client has proved its address. Give it to NewServer or, for a restart, call
// Restart on the handler that has this Cookie. To refuse the client, do neither.
type Pass struct {
	Address string
	Cookie  wire.Cookie
	Restart bool
}

// NewConnectionless returns a server's handshake, with fresh secrets.
func NewConnectionless(e *Endpoint, now float64) (*Connectionless, error) {
	s := &Connectionless{endpoint: e, startTime: now, activeSecret: 1}
	for range s.secrets {
		err := s.updateSecret(now)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Tick rotates the secrets when it is time to.
func (s *Connectionless) Tick(now float64) {
	if now < s.nextRotation {
		return
	}
	err := s.updateSecret(now)
	if err != nil {
		s.nextRotation = now + SECRET_UPDATE_TIME // cookies still expire by their age
		s.endpoint.warn(err.Error())
	} else if s.endpoint.Trace != nil {
		s.endpoint.Trace(trace.SecretRotated{SecretId: int(s.activeSecret)})
	}
}

func (e *Endpoint) warn(text string) {
	if e.Warn != nil {
		e.Warn(text)
	} else if e.Trace != nil {
		e.Trace(trace.Warning{Text: text})
	}
}

// updateSecret replaces the older secret, and signs with it from now on.
func (s *Connectionless) updateSecret(now float64) error {
	var random [secretBytes + 1]byte
	_, err := io.ReadFull(s.endpoint.Random, random[:])
	if err != nil {
		return fmt.Errorf("making a handshake secret: %w", err)
	}
	s.activeSecret ^= 1
	s.secrets[s.activeSecret] = hmac.New(sha1.New, random[:secretBytes])
	s.lastRotation = s.timestamp(now)
	s.nextRotation = now + SECRET_UPDATE_TIME + SECRET_UPDATE_TIME_VARIANCE*float64(random[secretBytes])/255
	return nil
}

// timestamp counts from 1, because 0 marks an initial packet.
func (s *Connectionless) timestamp(now float64) float64 {
	return s.endpoint.Profile.RoundTimestamp(now - s.startTime + 1)
}

// IncomingConnectionless handles a datagram from an unknown address. It returns a Pass for a good
// response, nothing for a request that it has answered, and otherwise why it dropped the datagram.
func (s *Connectionless) IncomingConnectionless(address string, datagram []byte, now float64) (*Pass, error) {
	packet, err := open(datagram, s.endpoint.Profile)
	if err != nil {
		return nil, err
	}
	isHandshake := wire.SerializeIsHandshake(&packet.FArchive, false)
	if !isHandshake {
		s.sendRestartRequest(address)
		return nil, errNoConnection
	}
	h, err := wire.ReadHandshake(&packet, s.endpoint.Profile)
	switch {
	case err != nil:
		return nil, err
	case h.IsRestartRequest || h.Timestamp < 0:
		return nil, errUnexpectedStep
	case h.Timestamp == 0:
		s.sendConnectChallenge(address, now)
		return nil, nil
	}
	err = s.verify(address, h, now)
	if err != nil {
		return nil, err
	}
	if h.HasOrigCookie {
		return &Pass{Address: address, Cookie: h.OrigCookie, Restart: true}, nil
	}
	return &Pass{Address: address, Cookie: h.Cookie}, nil
}

func (s *Connectionless) sendConnectChallenge(address string, now float64) {
	challenge := wire.Handshake{SecretId: s.activeSecret, Timestamp: s.timestamp(now)}
	challenge.Cookie = s.generateCookie(address, challenge.SecretId, challenge.Timestamp)
	s.endpoint.sendHandshake(&s.reply, challenge, trace.HandshakeSent{
		Conn: trace.Conn(address), Step: trace.HandshakeChallenge,
	})
}

// sendRestartRequest allows that the sender may be a client whose address has changed.
func (s *Connectionless) sendRestartRequest(address string) {
	if s.endpoint.Profile.CanRestartHandshake() {
		request := wire.Handshake{BRestartHandshake: true, IsRestartRequest: true}
		s.endpoint.sendHandshake(&s.reply, request, trace.HandshakeSent{
			Conn: trace.Conn(address), Step: trace.HandshakeRestartRequest,
		})
	}
}

// verify checks that a response echoes a recent challenge to the same address.
func (s *Connectionless) verify(address string, response wire.Handshake, now float64) error {
	age := s.timestamp(now) - response.Timestamp
	secretWasActive := response.Timestamp <= s.lastRotation
	if response.SecretId == s.activeSecret {
		secretWasActive = response.Timestamp >= s.lastRotation
	}
	fresh := age >= 0 && age < MAX_COOKIE_LIFETIME
	if !fresh || !secretWasActive {
		return errCookieExpired
	}
	want := s.generateCookie(address, response.SecretId, response.Timestamp)
	if !hmac.Equal(want[:], response.Cookie[:]) {
		return errCookieForged
	}
	return nil
}

func (s *Connectionless) generateCookie(address string, secretId uint8, timestamp float64) wire.Cookie {
	input := binary.LittleEndian.AppendUint64(s.scratch[:0], math.Float64bits(timestamp))
	input = binary.LittleEndian.AppendUint64(input, uint64(len(address)))
	input = append(input, address...)

	mac := s.secrets[secretId]
	mac.Reset()
	mac.Write(input)
	s.scratch = mac.Sum(input[:0])
	return wire.Cookie(s.scratch)
}
