import Lean.Data.Json
import Model

/-! Reading a rule set. It must be written in full, as `ligretto-spec rules NAME --json` writes it. -/

namespace Ligretto.Protocol
open Lean (Json FromJson)

abbrev Read := Except String

def get {α : Type} [FromJson α] (json : Json) (key : String) : Read α := do
  (Lean.fromJson? (← json.getObjVal? key |>.mapError fun _ => s!"{key} is missing")).mapError (s!"{key}: {·}")

/-- A key that may be left out, or be `null`. -/
def get? {α : Type} [FromJson α] (json : Json) (key : String) : Read (Option α) :=
  if (json.getObjValD key).isNull then pure none else some <$> get json key

def oneOf {α : Type} (choices : List (String × α)) (name : String) : Read α :=
  match choices.lookup name with
  | some choice => pure choice
  | none => throw s!"\"{name}\" is not one of {choices.map (·.1)}"

def choose {α : Type} (json : Json) (key : String) (choices : List (String × α)) : Read α := do
  oneOf choices (← get json key)

/-- Choose by `kind`, and read only that kind's keys. -/
def kind {α : Type} (json : Json) (choices : List (String × Read α)) : Read α := do
  ← choose json "kind" choices

def readDeck (json : Json) : Read DeckOption := do
  return {
    suits := ← choose json "suits" [("RGBY", .RGBY), ("SHDC", .SHDC)]
    ranks := ← get json "ranks"
    order := ← choose json "order" [("up", .up), ("down", .down)]
    maxPlayers := ← get json "max_players" }

def readFlip (json : Json) : Read Flipping := do
  return {
    count := ← get json "count"
    when := ← choose json "when" [("any-time", .anyTime), ("stuck", .stuck)]
    short := ← choose json "short" [("turn-rest", .turnRest), ("top-up", .topUp)]
    shows := ← choose json "shows" [("third", .third), ("first", .first)] }

def readDown (json : Json) : Read Down := do
  let sources : List String ← get json "sources"
  return {
    step := ← choose json "step" [("one", .one), ("any", .any)]
    colour := ← choose json "colour" [("opposite", .opposite), ("different", .different)]
    sources := ← sources.mapM (oneOf [("stack", .stack), ("discard", .discard), ("row", .row)])
    runs := ← get json "runs"
    gaps := ← choose json "gaps" [("refill", .refill), ("any", .any)] }

def readScoring (json : Json) : Read Scoring := do
  return ⟨← get json "centre", ← get json "stack", ← get json "ten", ← get json "out"⟩

def readRules (json : Json) : Read Rules := do
  let option : String → Read Json := get json
  let layout ← option "layout"
  let handicap ← option "handicap"
  let misplay ← option "misplay"
  let collision ← option "collision"
  let recycle ← option "recycle"
  let building ← option "building"
  let stalemate ← option "stalemate"
  let win ← option "win"
  return {
    deck := ← readDeck (← option "deck")
    layout := ⟨← get layout "stack", ← get layout "row"⟩
    handicap := ← kind handicap
      [("none", pure .none), ("fixed", .fixed <$> get handicap "extra"),
       ("progressive", .progressive <$> get handicap "step")]
    stackPlay := ← choose (← option "stack_play") "kind" [("any", .any), ("no-ones", .noOnes), ("never", .never)]
    refill := ← choose (← option "refill") "kind" [("at-once", .atOnce), ("by-move", .byMove)]
    ending := ← choose (← option "ending") "kind" [("on-call", .onCall), ("on-empty", .onEmpty)]
    misplay := ← kind misplay
      [("under-stack", pure .underStack), ("take-back", pure .takeBack), ("fine", .fine <$> get misplay "points")]
    collision := ← choose collision "kind"
      [("bottom-card", .bottomCard), ("first-to-reach", .firstToReach), ("both-back", .bothBack)]
    reroute := ← get collision "reroute"
    flip := ← readFlip (← option "flip")
    recycle := ← choose recycle "kind" [("turn-over", .turnOver), ("shuffle", .shuffle)]
    andFlip := ← get recycle "and_flip"
    building := ← kind building [("none", pure none), ("down", some <$> readDown building)]
    stalemate := ← choose stalemate "kind"
      [("reshuffle", .reshuffle), ("end-round", .endRound), ("rotate-hand", .rotateHand),
       ("rotate-stack", .rotateStack), ("flip-singles", .flipSingles)]
    trigger := ← choose stalemate "trigger" [("stuck", .stuck), ("agreement", .agreement)]
    scoring := ← readScoring (← option "scoring")
    win := ← kind win
      [("points", .points <$> get win "points"), ("rounds", .rounds <$> get win "rounds"), ("open", pure .open)]
    ties := ← choose win "ties" [("share", .share), ("play-on", .playOn)] }

end Ligretto.Protocol
