import Statements

/-! Each inference rule of the page holds of `judge`. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {m : Play} {e : Code} {i k : Nat} {c : Card} {B : List Play}

theorem running_of_no_objection {m} (h : whyNot R σ m = none) : σ.over = false := by
  unfold whyNot at h; grind

@[simp] theorem judge_play : judge R σ (.play m) = judgePlay R σ m := by simp [judge]

namespace Rule

theorem Refuse {m} (h : whyNot R σ m = some e)
    (plain : ∀ q, m = .play q → ¬e.isMisplay ∧ (e = .tooLate → detour R σ q.card = none)) :
    judge R σ m = { position := σ, refusal := some e } := by
  cases m with
  | play q => obtain ⟨a, b⟩ := plain q rfl; by_cases l : e = .tooLate <;> simp_all [judgePlay]
  | _ => simp [judge, h]

theorem PlayOpen (h : whyNot R σ (.play m) = none) (opens : m.onto = none) :
    judge R σ (.play m) = { position := land R σ m.seat m.card [] } := by simp [judgePlay, h, target, opens]

theorem PlayLand {o x} (h : whyNot R σ (.play m) = none) (onto : m.onto = some o) (hx : pile σ o = some x) :
    judge R σ (.play m) = { position := land R σ m.seat m.card x } := by simp [judgePlay, h, target, onto, hx]

theorem PlayReroute {x} (h : whyNot R σ (.play m) = some .tooLate) (hx : detour R σ m.card = some x) :
    judge R σ (.play m) = { position := land R σ m.seat m.card x } := by simp [judgePlay, h, hx]

theorem PlayMisplay (h : whyNot R σ (.play m) = some e) (mis : e.isMisplay) :
    judge R σ (.play m) = { position := penalise R σ m.seat m.card, refusal := some e } := by
  have : e ≠ .tooLate := by rintro rfl; cases mis
  simp [judgePlay, h, this, mis]

theorem TurnBounce (h : m ∈ B) (running : ¬σ.over) :
    raceTurn R B σ m = { position := σ, refusal := some .tooLate } := by simp [raceTurn, h, running]

theorem TurnPlay (h : m ∉ B ∨ σ.over) : raceTurn R B σ m = judge R σ (.play m) := by
  cases h <;> simp [raceTurn, *]

theorem Race {ms} (h : whyNot R σ (.race ms) = none) :
    judge R σ (.race ms) = raceTurns R (bounced R σ ms) σ (order R ms) := by simp [judge, h]

theorem Flip (h : whyNot R σ (.flip i) = none) :
    judge R σ (.flip i) = { position := σ.setSeat i (turn R σ.singles (σ.seat i)) } := by simp [judge, h]

theorem Recycle {hand} (h : whyNot R σ (.recycle i hand) = none) :
    judge R σ (.recycle i hand) =
      let p := gather R (σ.seat i) hand
      { position := σ.setSeat i (if R.andFlip then turn R σ.singles p else p) } := by
  simp [judge, h]

theorem Refill (h : whyNot R σ (.refill i k) = none) :
    judge R σ (.refill i k) = { position := settle R (σ.setSeat i (draw (σ.seat i) k)) i } := by simp [judge, h]

theorem Build (h : whyNot R σ (.build i c k) = none) :
    judge R σ (.build i c k) = { position := settle R (σ.setSeat i (shift (σ.seat i) c k)) i } := by simp [judge, h]

theorem Call (h : whyNot R σ (.call i) = none) :
    judge R σ (.call i) = { position := { σ with over := true, caller := some i } } := by simp [judge, h]

theorem StalemateRemedy {H} (h : whyNot R σ (.stalemate H) = none) (alive : ¬dead R σ) :
    judge R σ (.stalemate H) = { position := remedy R σ (H.getD []) } := by simp [judge, h, alive]

theorem StalemateDead {H} (h : dead R σ) : judge R σ (.stalemate H) = { position := { σ with over := true } } := by
  have s : stuck R σ := by simp_all [dead]
  have : σ.over = false := by simp_all [stuck]
  simp [judge, whyNot, whyNotStalemate, mayRemedy, *]

end Rule

/-- The ways in which a play can go. -/
inductive PlayOutcome (R : Rules) (σ : Position) (m : Play) : Ruling → Prop
  | lands (x : List Owned) : σ.over = false → m.card ∈ inPlay (σ.seat m.seat) → x ∈ [] :: σ.centre → fits R m.card x →
      (place (σ.seat m.seat) m.card = .stack → released R m.card) →
      PlayOutcome R σ m { position := land R σ m.seat m.card x }
  | misplay (e : Code) : σ.over = false → m.card ∈ inPlay (σ.seat m.seat) → e.isMisplay →
      PlayOutcome R σ m { position := penalise R σ m.seat m.card, refusal := some e }
  | refused (e : Code) : ¬e.isMisplay → PlayOutcome R σ m { position := σ, refusal := some e }

theorem detour_spec {x} (h : detour R σ c = some x) : x ∈ σ.centre ∧ fits R c x := by
  simp only [detour, Option.ite_none_right_eq_some] at h
  obtain ⟨i, _, e⟩ := List.exists_of_findSome?_eq_some h.2
  exact ⟨List.mem_of_find?_eq_some e, by have := List.find?_some e; simp_all⟩

theorem whyNotPlay_none (h : whyNotPlay R σ m = none) : target σ m ∈ [] :: σ.centre ∧ fits R m.card (target σ m) := by
  simp only [whyNotPlay] at h
  split at h; cases h
  split at h; cases h
  split at h
  · simp_all [target, fits]
  split at h; cases h
  next e =>
    have := List.mem_of_find?_eq_some e
    simp only [target, *, Option.bind_some, Option.getD_some]
    grind [fits]

theorem playOutcome (R : Rules) (σ : Position) (m : Play) : PlayOutcome R σ m (judgePlay R σ m) := by
  by_cases o : σ.over
  · simpa [judgePlay, whyNot, o, Code.isMisplay] using .refused .roundOver nofun
  by_cases shown : m.card ∉ inPlay (σ.seat m.seat)
  · simpa [judgePlay, whyNot, whyNotPlay, o, shown, Code.isMisplay] using .refused .notAvailable nofun
  by_cases free : place (σ.seat m.seat) m.card = .stack ∧ released R m.card = false
  · simpa [judgePlay, whyNot, whyNotPlay, o, Decidable.not_not.1 shown, free, Code.isMisplay]
      using .refused .notFromStack nofun
  simp only [Bool.not_eq_true, Decidable.not_not, not_and, Bool.not_eq_false] at o shown free
  unfold judgePlay
  split
  next h =>
    have ⟨a, b⟩ := whyNotPlay_none (R := R) (σ := σ) (m := m) (by simpa [whyNot, o] using h)
    exact .lands _ o shown a b free
  split
  next h =>
    have ⟨a, b⟩ := detour_spec (Option.ite_none_right_eq_some.1 h).2
    exact .lands _ o shown (.tail _ a) b free
  split
  · exact .misplay _ o shown ‹_›
  · exact .refused _ ‹_›

end Ligretto
