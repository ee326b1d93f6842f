import Protocol.Rules
import Protocol.Write

/-! Reading cards, positions and moves, in the one form that the oracle writes. -/

namespace Ligretto.Protocol
open Lean (Json JsonNumber)

/-- Each card of the deck, under its name. -/
abbrev Names := List (String × Card)

def names (R : Rules) : Names := (Deck R).map fun c => (cardName R c, c)

variable (deck : Names)

def readCard (name : String) : Read Card :=
  match deck.lookup name with
  | some c => pure c
  | none => throw s!"the deck has no card {name}"

def readOwned (name : String) : Read Owned := do
  let [card, seat] := name.splitOn "@" | throw s!"{name} has no owner"
  let some owner := seat.toNat? | throw s!"the owner of {name} is not a seat"
  return ⟨← readCard deck card, owner⟩

def readPile (names : List String) : Read Pile := names.reverse.mapM (readCard deck)

def readPlayer (json : Json) : Read Player := do
  let row : List (List String) ← get json "row"
  return {
    stack := ← readPile deck (← get json "stack")
    row := ← row.mapM (readPile deck)
    hand := ← readPile deck (← get json "hand")
    discard := ← readPile deck (← get json "discard")
    fines := (← get? json "fines").getD 0 }

def readPosition (json : Json) : Read Position := do
  let players : List Json ← get json "players"
  let centre : List (List String) ← get json "centre"
  return {
    players := ← players.mapM (readPlayer deck)
    centre := ← centre.mapM (·.reverse.mapM (readOwned deck))
    over := ← get json "over"
    caller := ← get? json "caller"
    singles := (← get? json "singles").getD false }

def readPlay (json : Json) : Read Play := do
  let time := (json.getObjValD "at").getNum?.toOption
  return {
    seat := ← get json "player"
    card := ← readCard deck (← get json "card")
    onto := ← (← get? json "onto").mapM (readOwned deck)
    time := time.map fun t => mkRat t.mantissa (10 ^ t.exponent) }

/-- A row has fewer slots than the deck has cards, so that number stands for a negative slot. -/
def readSlot (json : Json) : Read Nat := do
  let k : Int ← get json "slot"
  return if k < 0 then deck.length else k.toNat

def readMove (json : Json) : Read Move := do
  match ← get json "do" with
  | "play" => .play <$> readPlay deck json
  | "race" => .race <$> (← get (α := List Json) json "plays").mapM (readPlay deck)
  | "flip" => .flip <$> get json "player"
  | "recycle" => return .recycle (← get json "player") (← (← get? json "hand").mapM (readPile deck))
  | "refill" => return .refill (← get json "player") (← readSlot deck json)
  | "build" => return .build (← get json "player") (← readCard deck (← get json "card")) (← readSlot deck json)
  | "call" => .call <$> get json "player"
  | "stalemate" => .stalemate <$> (← get? (α := List (List String)) json "hands").mapM (List.mapM (readPile deck))
  | other => throw s!"\"{other}\" is not a move"

def readCount (json : Json) : Read Count := do
  return {
    centre := ← get json "centre", stack := ← get json "stack", tens := (← get? json "tens").getD 0
    out := (← get? json "out").getD false, fines := (← get? json "fines").getD 0 }

end Ligretto.Protocol
