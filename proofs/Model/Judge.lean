import Model.Stalemate

/-! The outcome of any move, races included, and the list of legal moves. -/

namespace Ligretto
variable (R : Rules)

def whyNot (σ : Position) (m : Move) : Option Code :=
  if σ.over then some .roundOver
  else match m with
    | .play m => whyNotPlay R σ m
    | .race ms => if (ms.map (·.seat)).Nodup then none else some .twoHands
    | .flip i => whyNotFlip R σ i
    | .recycle i h => whyNotRecycle R σ i h
    | .refill i k => whyNotRefill (σ.seat i) k
    | .build i c k => whyNotBuild R (σ.seat i) c k
    | .call i => if (σ.seat i).stack ≠ [] then some .stackNotEmpty else none
    | .stalemate H => whyNotStalemate R σ H

def judgePlay (σ : Position) (m : Play) : Ruling :=
  match whyNot R σ (.play m) with
  | none => { position := land R σ m.seat m.card (target σ m) }
  | some e =>
    match if e = .tooLate then detour R σ m.card else none with
    | some x => { position := land R σ m.seat m.card x }
    | none => { position := if e.isMisplay then penalise R σ m.seat m.card else σ, refusal := some e }

def order (ms : List Play) : List Play :=
  match R.collision with
  | .bottomCard | .bothBack => ms
  | .firstToReach => if ms.all (·.time.isSome) then ms.mergeSort (·.time.getD 0 ≤ ·.time.getD 0) else ms
  | .custom order _ => order ms

def bounced (σ : Position) (ms : List Play) : List Play :=
  match R.collision with
  | .bottomCard | .firstToReach => []
  | .bothBack =>
    let alone := ms.filter fun m => m.onto.isSome ∧ whyNot R σ (.play m) = none
    alone.filter fun m => alone.any fun m' => m'.seat ≠ m.seat ∧ m'.card = m.card ∧ target σ m' = target σ m
  | .custom _ sentBack => sentBack σ ms

/-- `B ⊢ σ ═m⇒ σ′ r` -/
def raceTurn (B : List Play) (σ : Position) (m : Play) : Ruling :=
  if m ∈ B ∧ ¬σ.over then { position := σ, refusal := some .tooLate } else judgePlay R σ m

def raceTurns (B : List Play) (σ : Position) : List Play → Ruling
  | [] => { position := σ }
  | m :: ms =>
    let first := raceTurn R B σ m
    let rest := raceTurns B first.position ms
    { position := rest.position, plays := (m, first.refusal) :: rest.plays }

def judge (σ : Position) (m : Move) : Ruling :=
  match m, whyNot R σ m with
  | .play m, _ => judgePlay R σ m
  | _, some e => { position := σ, refusal := some e }
  | .race ms, none => raceTurns R (bounced R σ ms) σ (order R ms)
  | .flip i, none => { position := σ.setSeat i (turn R σ.singles (σ.seat i)) }
  | .recycle i h, none =>
    let p := gather R (σ.seat i) h
    { position := σ.setSeat i (if R.andFlip then turn R σ.singles p else p) }
  | .refill i k, none => { position := settle R (σ.setSeat i (draw (σ.seat i) k)) i }
  | .build i c k, none => { position := settle R (σ.setSeat i (shift (σ.seat i) c k)) i }
  | .call i, none => { position := { σ with over := true, caller := some i } }
  | .stalemate H, none => { position := if dead R σ then { σ with over := true } else remedy R σ (H.getD []) }

/-- The position after a move, legal or not. -/
abbrev after (σ : Position) (m : Move) : Position := (judge R σ m).position

abbrev accepted (σ : Position) (m : Move) : Prop := (judge R σ m).refusal = none

def legal (σ : Position) (i : Nat) : List Move :=
  let p := σ.seat i
  let moves := (plays σ i).map .play ++ (builds R p).map (fun (c, k) => .build i c k) ++
    (List.range p.row.length).map (.refill i) ++ [.flip i, .call i]
  moves.filter (whyNot R σ · = none) ++
    if whyNot R σ (.recycle i (some p.discard)) = none then [.recycle i none] else []

end Ligretto
