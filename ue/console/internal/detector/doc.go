// Package detector is the lie detector for `why`. It has only tests.
//
// It plays random games through a session, asks about everything at random moments, and checks each typed
// answer against a record that it keeps for itself from the raw events:
//
//   - every packet, frame and value that is cited is in the record, and the words cite nothing else;
//   - every promise comes true, once the link is healed and the game is left alone;
//   - a world at rest is not said to be about to change;
//   - no mistake is blamed that the game did not make;
//   - a mistake that is made on purpose is named.
//
// A game is assembled from mechanisms, so a new one needs only a value of that type: see mechanisms_test.go.
package detector
