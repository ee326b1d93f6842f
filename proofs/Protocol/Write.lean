import Lean.Data.Json
import Model

/-! Writing JSON. The protocol lists each pile bottom first, so this turns it over. -/

namespace Ligretto.Protocol
open Lean (Json toJson)
variable (R : Rules)

def cardName (c : Card) : String :=
  match R.deck.suits with
  | .RGBY => ["R", "G", "B", "Y"][c.suit] ++ toString c.rank
  | .SHDC => ["S", "H", "D", "C"][c.suit] ++
      ([(1, "A"), (11, "J"), (12, "Q"), (13, "K")].lookup c.rank).getD (toString c.rank)

def ownedName (o : Owned) : String := s!"{cardName R o.card}@{o.owner}"

def writePile {α : Type} (name : α → String) (x : List α) : Json := toJson (x.reverse.map name)

def writeSeenPlayer (p : SeenPlayer) : Json :=
  let pile := writePile fun c : Option Card => (c.map (cardName R)).getD "?"
  json% { stack: $(pile p.stack), row: $(p.row.map (writePile (cardName R))), hand: $(pile p.hand),
          discard: $(pile p.discard), fines: $(p.fines) }

def writeSight (σ : Sight) : Json :=
  json% { players: $(σ.players.map (writeSeenPlayer R)), centre: $(σ.centre.map (writePile (ownedName R))),
          over: $(σ.over), caller: $(σ.caller), singles: $(σ.singles) }

/-- A position has the shape of a view in which nothing is hidden. -/
def writePosition (σ : Position) : Json :=
  writeSight R { σ with players := σ.players.map fun p =>
    { p with stack := p.stack.map some, hand := p.hand.map some, discard := p.discard.map some } }

/-- `legal` lists no race and no remedy, and no order for a recycle. -/
def writeLegalMove : Move → Json
  | .play m =>
    json% { "do": "play", player: $(m.seat), card: $(cardName R m.card), onto: $(m.onto.map (ownedName R)) }
  | .flip i => json% { "do": "flip", player: $i }
  | .recycle i _ => json% { "do": "recycle", player: $i }
  | .refill i k => json% { "do": "refill", player: $i, slot: $k }
  | .build i c k => json% { "do": "build", player: $i, card: $(cardName R c), slot: $k }
  | .call i => json% { "do": "call", player: $i }
  | .race _ | .stalemate _ => .null

def writeVerdict (key : String) (rule : Code → String) : Option Code → Json
  | none => .mkObj [(key, true)]
  | some e => .mkObj [(key, false), ("code", e.entry.1), ("rule", rule e)]

/-- The plays of a race are reported in the order of the request. -/
def writeRuling (σ : Position) (m : Move) (r : Ruling) : Json :=
  let verdict := writeVerdict "legal" (cites σ m) r.refusal
  match m, r.refusal with
  | .race ms, none => verdict.setObjValAs! "plays" <|
      ms.filterMap fun m => (r.plays.lookup m).map (writeVerdict "legal" (citesInRace R σ ms m))
  | _, _ => verdict

end Ligretto.Protocol
