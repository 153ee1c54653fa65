// Experiments to begin with in the playground. Each runs its shown entries, and offers the upcoming.
// The view "repl" is the actors, on a screen with room for both.
export const STARTERS = [
  {
    name: "Lose a packet",
    shown: ["spawn Weapon gun", "settle", "gun.Ammo = 29", "step"],
    advice: "The new Ammo is on its way to both clients. Click a packet to drop it, then Step until the server finds out.",
    view: "repl",
  },
  {
    name: "Reliable calls",
    shown: [
      "class Bell : Actor bReplicates {\n    var Rung int\n    func Ring(n int) NetMulticast Reliable { Rung = n }\n}",
      "spawn Bell bell", "settle", "hold next to c1 carrying bell.Ring", "bell.Ring(1)", "step",
    ],
    upcoming: ["bell.Ring(2)", "step 2", "step 4"],
    advice: "The first ring is held on its way to c1. If the second overtakes it, which will c1 hear first?",
    view: "repl",
  },
  {
    name: "Walk out of range",
    shown: ["spawn Weapon gun Location=FVector{9000, 5000, 0}", "settle"],
    upcoming: ["pawn1.Location = FVector{-14000, -4000, 0}", "run 7s", "why gun c1"],
    advice: "Drag pawn1 out of the circle, and Play in real time. How long does c1 keep the gun?",
    view: "map",
  },
  {
    name: "Scrub a replay",
    shown: [
      "class Gate : Actor bReplicates {\n    var Open bool Replicated\n    var Creaks int\n" +
        "    func Creak() NetMulticast Reliable { Creaks++ }\n    func Swing() { Open = !Open; Creak() }\n}",
      "new clients=1", "spawn Gate gate", "demorec match", "run 2s", "gate.Swing()", "run 38s", "gate.Swing()", "run 5s",
      "demostop", "demoplay match",
    ],
    upcoming: ["run 3s", "demoscrub 35", "why gate.Creaks demo"],
    advice: "The gate creaks open at 2 s, and shut at 40. Drag the bar above, and watch demo's column. Which value can you trust?",
    view: "repl",
  },
  {
    name: "The graph's grid",
    shown: [
      "new graph=shooter clients=1", "spawn Weapon gun Location=FVector{6000, -6000, 0}",
      "spawn Weapon far Location=FVector{36000, 6000, 0}", "settle", "graph c1",
    ],
    upcoming: ["pawn1.Location = FVector{26000, 4000, 0}", "run 2s", "graph c1", "why gun c1"],
    advice: "For c1, the server looks only in the cell where pawn1 stands. Drag pawn1 to another, Play, and ask for graph c1 again.",
    view: "map",
  },
  {
    name: "Drive with lag",
    shown: ["new pawn=Character", "net PktLag=150"],
    advice: "Click the map and drive pawn1 with the arrow keys. Its own client is ahead of the server, and the other is behind. Then add some loss.",
    view: "map",
  },
  {
    name: "Unreal 5's rules",
    shown: ["new engine=5.5", "spawn Weapon gun", "settle"],
    upcoming: ["help engines"],
    advice: "The other worlds follow Unreal 4.21. This one has the rules and defaults of 5.5.",
    view: "repl",
  },
  { name: "An empty world", shown: [], upcoming: ["tour"], advice: "A dedicated server and two clients. Type help, take the tour, or find a symptom with clinic.", view: "repl" },
];
