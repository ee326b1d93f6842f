import Protocol.Read

/-! The model as a program that speaks `docs/protocol.md`. Every answer is a call to a definition of the model. -/

namespace Ligretto.Protocol
open Lean (Json)

/-- An error has a code and a message. -/
abbrev Answer := Except (String × String)

def orError {α : Type} (code : String) (read : Read α) : Answer α := read.mapError (code, ·)

instance : MonadLift Read Answer := ⟨orError "bad-request"⟩

def shuffle (cards : Pile) : StateM StdGen Pile :=
  cards.foldlM (init := []) fun shuffled c => do
    return shuffled.insertIdx (← modifyGet (randNat · 0 shuffled.length)) c

variable (R : Rules) (request : Json)

def position : Answer Position := do
  let σ ← orError "bad-position" (readPosition (names R) (← get request "position"))
  if valid R σ then return σ else throw ("bad-position", "the position is not valid")

def player (σ : Position) : Read Nat := do
  let i ← get request "player"
  if i < σ.players.length then return i else throw s!"the table has no seat {i}"

def answerFits : Answer Json := do
  let c ← readCard (names R) (← get request "card")
  let t ← (← get? request "top").mapM (m := Read) (readCard (names R))
  return writeVerdict "fits" (·.entry.2) (misfit R c t)

def answerDeal : Answer Json := do
  let n : Nat ← get request "players"
  unless 2 ≤ n ∧ n ≤ R.deck.maxPlayers do throw ("bad-request", s!"these rules are not for {n} players")
  let seed : Int := (← get? request "seed").getD 0
  let (decks, _) := (List.replicate n (Deck R)).mapM shuffle |>.run (mkStdGen seed.natAbs) |>.run
  return json% { position: $(writePosition R (deal R ((← get? request "rounds").getD []) decks)) }

def answerPlay : Answer Json := do
  let moves : List Json ← get request "moves"
  let mut σ ← position R request
  let mut rulings := #[]
  for m in ← moves.mapM (m := Read) (readMove (names R)) do
    unless m.atTable σ do throw ("bad-request", "a move names a seat that the table lacks")
    let r := judge R σ m
    rulings := rulings.push (writeRuling R σ m r)
    σ := r.position
  return json% { position: $(writePosition R σ), rulings: $rulings }

def scores : Answer (List Int) := do
  if (request.getObjValD "position").isNull then
    let counts : List Json ← get request "counts"
    return (← counts.mapM (m := Read) readCount).map (·.points R)
  let σ ← position R request
  return (List.range σ.players.length).map (score R σ)

def ops : List String := ["fits", "deal", "play", "legal", "stuck", "score", "winners", "view"]

def answer : Answer Json := do
  match ← get request "op" with
  | "hello" => return json% { protocol: 1, game: "ligretto", name: "the Lean model", ops: $ops, configurable: true }
  | "fits" => answerFits R request
  | "deal" => answerDeal R request
  | "play" => answerPlay R request
  | "legal" =>
    let σ ← position R request
    return json% { moves: $((legal R σ (← player request σ)).map (writeLegalMove R)) }
  | "stuck" => return json% { stuck: $(stuck R (← position R request)) }
  | "score" => return json% { scores: $(← scores R request) }
  | "winners" => return json% { winners: $(winners R (← get request "rounds")) }
  | "view" => return json% { view: $(writeSight R (view (← position R request))) }
  | other => return json% { unsupported: $(s!"the model has no op {other}") }

def reply (line : String) : Json :=
  let request := Json.parse line
  let answered : Answer Json := do
    let request ← orError "bad-json" request
    let R ← orError "bad-rules" do (← get? request "rules").mapM readRules
    answer (R.getD {}) request
  let json := match answered with
    | .ok json => json
    | .error (code, message) => json% { error: { code: $code, message: $message } }
  json.setObjVal! "id" ((request.toOption.getD .null).getObjValD "id")

end Ligretto.Protocol

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    unless line.trimAscii.isEmpty do
      output.putStrLn (Ligretto.Protocol.reply line).compress
      output.flush
