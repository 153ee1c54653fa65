package search

// stopWords say nothing of which page is meant. The usual lists will not do: "not", "only", "before" and
// "own" are what tell one symptom from another.
const stopWords = `
a about am an and any anyone are as at be because been being but by ca can could did do does doing for from had has
have having he her here him his how i if in into is it its just ll me might must my of on or our please re really
she should so than that the their them then there these they this those though to us using ve very via was way we were
what when where whether which while who why will with wo would you your
actually also anybody anything bug correctly error even fine fix get gets getting going got help issue like lognet
maybe multiplayer need possible problem properly question seem seems solved somehow something strange thing things
think tried try trying ue ue4 ue5 unreal want warning weird
absolutely basically bugfix currently expected hello hi however simply specifically thanks tutorial unexpectedly
`

// synonyms has a line for each sense. One form of a word stands for all that share its stem, but a phrase
// is listed in each of its forms. A word has one sense at most. A tab continues the line above.
const synonyms = `
onrep, rep notify, rep notifies, replicated using, notify
null, nullptr, none, invalid, nil, not valid, accessed none, null pointer, unresolved
host, listen server, listen host
rpc, rpcs, remote call, remote function, remote procedure call, custom event, ufunction
server rpc, server rpcs, run on server, server function, server event, server call, server method
client rpc, client rpcs, run on owning client, run on client, client function, client event, client call
multicast, net multicast, multi cast
property, variable, var, uproperty, attribute
parameter, argument, param, arg
reference, pointer, ref, ptr
array, tarray, list
struct, ustruct, structure
object, uobject, subobject
member, field
element, entry
replicate, sync, synchronize, synchronise, propagate
desync, out of sync, mismatch, inconsistent
not, never, no, cannot, cant, doesnt, dont, isnt, wont, didnt, arent, fail, unable, nothing, ignore
run, execute, fire, trigger, call, invoke, ran
arrive, receive, reach
send, sent, transfer, transmit
change, update, modify, edit, set, mutate, alter, assign
see, seen, notice, visible, show, shown, appear, display
vanish, disappear, invisible, despawn
destroy, delete, kill
death, die, dead, dying
twice, two times, double, duplicate, 2 times, multiple times, more than once
sometimes, occasionally, randomly, intermittent, sporadic, flaky, now and then
big, large, huge, massive, bigger, larger, oversized
limit, max, maximum, cap
delay, slow, slowly, lag, laggy, latency, late
jitter, jittery, stutter, rubber band, rubber banding, choppy, snap, teleport, jerky, shake, vibrate, jumpy, warp
freeze, frozen, stall, hang
disconnect, kick, connection lost, lost connection, booted
quit, logout, log out, logs out, exit
late joiner, late joiners, late join, late joining, join late, joins late, join in progress, new player, new players,
	in progress, jip, late to, joins after, join after, joined after, joins later, join later, joined late, mid game,
	mid match, new client, new clients, newly joined, newly connected
join, connect, login
rejoin, reconnect, relog
distance, distant, far, range, cull, farther
relevant, relevancy, relevance
dormant, dormancy, dorm, sleep, asleep
owner, own, ownership
wake, awake
hud, ui, widget, umg, gui, health bar, hp bar
health, hp, hit points
weapon, gun, sword, rifle, pistol
projectile, bullet, rocket, grenade, missile
effect, particle, vfx, fx, niagara, emitter, sound, audio, sfx
animation, anim, montage
pawn, character
vehicle, car, boat, ship, tank, aircraft
move, movement
location, position, transform, rotation
sprint, dash, dodge, walk speed
map, level
travel, map change, level change, change map, changing maps, change level, changing levels, level transition
sublevel, level streaming, streaming level, streamed level, streaming levels, world partition
persist, keep, kept, preserve, retain, survive, carry over, carried over
reset, wipe, revert
order, sequence
old, stale, outdated, previous
quick, quickly, rapid, rapidly
attach, attachment
pickup, pick up, picked up, picks up, picking up, grab
possess, possession
graph, rep graph, replication graph
standalone, single player, offline
ai, bot, npc, npcs, enemy
bool, boolean, flag
everyone, everybody
before, earlier, early
default, initial
clock, timer, countdown
whole, entire
refuse, reject, deny
rollback, roll back, rolled back, undo
lost, lose, loss, drop
blueprint, bp
`
