import Statements

/-! Reading and writing one seat, and what `Keeps` preserves. -/

namespace Ligretto
variable {R : Rules} {σ τ υ : Position} {i j : Nat} {p q r : Player}

@[simp] theorem setSeat_length : (σ.setSeat i p).players.length = σ.players.length := by simp [Position.setSeat]
@[simp] theorem setSeat_centre : (σ.setSeat i p).centre = σ.centre := rfl
@[simp] theorem setSeat_over : (σ.setSeat i p).over = σ.over := rfl
@[simp] theorem setSeat_caller : (σ.setSeat i p).caller = σ.caller := rfl
@[simp] theorem setSeat_singles : (σ.setSeat i p).singles = σ.singles := rfl

@[simp] theorem seat_setSeat_self (h : i < σ.players.length) : (σ.setSeat i p).seat i = p := by
  simp [Position.setSeat, Position.seat, h]

theorem seat_setSeat_ne (h : j ≠ i) : (σ.setSeat i p).seat j = σ.seat j := by
  simp [Position.setSeat, Position.seat, List.getElem?_set_ne h.symm]

@[simp] theorem setSeat_setSeat : (σ.setSeat i p).setSeat i q = σ.setSeat i q := by simp [Position.setSeat]

@[simp] theorem setSeat_seat : σ.setSeat i (σ.seat i) = σ := by
  by_cases h : i < σ.players.length
  · simp [Position.setSeat, Position.seat, h]
  · simp [Position.setSeat, List.set_eq_of_length_le (Nat.le_of_not_lt h)]

theorem seat_each {f} (h : i < σ.players.length) : (σ.each f).seat i = f i (σ.seat i) := by
  simp [Position.each, Position.seat, h]

theorem mem_players : p ∈ σ.players ↔ ∃ i < σ.players.length, σ.seat i = p := by
  rw [List.mem_iff_getElem]
  constructor <;> rintro ⟨i, h, e⟩ <;> exact ⟨i, h, by simpa [Position.seat, h] using e⟩

theorem mem_tops {α} {a : α} {piles : List (List α)} : a ∈ tops piles ↔ ∃ x, a :: x ∈ piles := by
  simp only [tops, List.mem_filterMap, List.head?_eq_some_iff]
  grind

/-- `q` has the cards of `p`, in a row that the rules allow. -/
structure KeepsPlayer (R : Rules) (p q : Player) : Prop where
  cards : q.cards.Perm p.cards
  slots : q.row.length = p.row.length
  row : ∀ x ∈ q.row, built R x

/-- `τ` is `σ` with each player's own cards rearranged. Fines and single flips may change, and the round may end. -/
structure Keeps (R : Rules) (σ τ : Position) : Prop where
  table : τ.players.length = σ.players.length
  players : ∀ i < σ.players.length, KeepsPlayer R (σ.seat i) (τ.seat i)
  centre : τ.centre = σ.centre
  caller : ∀ i ∈ τ.caller, τ.over ∧ i < σ.players.length

theorem KeepsPlayer.refl (h : ∀ x ∈ p.row, built R x) : KeepsPlayer R p p := ⟨.refl _, rfl, h⟩

theorem KeepsPlayer.trans (a : KeepsPlayer R p q) (b : KeepsPlayer R q r) : KeepsPlayer R p r :=
  ⟨b.cards.trans a.cards, b.slots.trans a.slots, b.row⟩

theorem valid.built (v : valid R σ) (h : i < σ.players.length) : ∀ x ∈ (σ.seat i).row, built R x := (v.rows i h).2

theorem Keeps.refl (v : valid R σ) : Keeps R σ σ := ⟨rfl, fun _ h => .refl (v.built h), rfl, v.caller⟩

theorem Keeps.trans (a : Keeps R σ τ) (b : Keeps R τ υ) : Keeps R σ υ :=
  ⟨b.table.trans a.table, fun i h => (a.players i h).trans (b.players i (a.table ▸ h)), b.centre.trans a.centre,
    a.table ▸ b.caller⟩

theorem Keeps.valid (k : Keeps R σ τ) (v : valid R σ) : valid R τ where
  table := k.table ▸ v.table
  cards i h := by
    rw [k.table] at h
    rw [show landed τ i = landed σ i by simp [landed, k.centre]]
    exact ((k.players i h).cards.append_right _).trans (v.cards i h)
  rows i h := by
    rw [k.table] at h ⊢
    exact ⟨(k.players i h).slots.trans (v.rows i h).1, (k.players i h).row⟩
  piles := by simpa only [pilesAscendInOneColour, k.centre] using v.piles
  owners := k.centre ▸ k.table ▸ v.owners
  caller := k.table ▸ k.caller

/-- `Keeps` is the laws `keeps-valid` and `keeps-centre` together. -/
theorem keeps_iff (v : valid R σ) : Keeps R σ τ ↔ KeepsValid R σ τ ∧ KeepsCentre σ τ := by
  refine ⟨fun k => ⟨⟨k.valid v, k.table⟩, k.centre⟩, fun ⟨⟨w, table⟩, centre⟩ => ?_⟩
  refine ⟨table, fun i h => ?_, centre, table ▸ w.caller⟩
  have cards := (w.cards i (table ▸ h)).trans (v.cards i h).symm
  rw [landed, show τ.centre = σ.centre from centre] at cards
  exact ⟨(List.perm_append_right_iff _).1 cards, by rw [(w.rows i (table ▸ h)).1, (v.rows i h).1, table],
    w.built (table ▸ h)⟩

theorem keeps_setSeat (v : valid R σ) (k : KeepsPlayer R (σ.seat i) p) : Keeps R σ (σ.setSeat i p) := by
  refine ⟨by simp, fun j h => ?_, rfl, v.caller⟩
  by_cases e : j = i
  · subst e; simpa [h] using k
  · rw [seat_setSeat_ne e]; exact .refl (v.built h)

theorem keeps_each {f} (v : valid R σ) (k : ∀ i < σ.players.length, KeepsPlayer R (σ.seat i) (f i (σ.seat i))) :
    Keeps R σ (σ.each f) :=
  ⟨by simp [Position.each], fun i h => seat_each h ▸ k i h, rfl, v.caller⟩

theorem keeps_call (v : valid R σ) (h : i < σ.players.length) : Keeps R σ { σ with over := true, caller := some i } :=
  ⟨rfl, (Keeps.refl v).players, rfl, by simpa using h⟩

theorem keeps_end (v : valid R σ) : Keeps R σ { σ with over := true } :=
  ⟨rfl, (Keeps.refl v).players, rfl, fun i h => ⟨rfl, (v.caller i h).2⟩⟩

theorem deck_nodup : (Deck R).Nodup := by
  simp only [Deck, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
  refine ⟨fun _ _ => (List.nodup_range' (s := 1) (n := R.deck.ranks)).imp (by simp), ?_⟩
  exact (show (List.finRange 4).Nodup by decide).imp (by grind)

theorem valid.once (v : valid R σ) (h : i < σ.players.length) (c : Card) :
    (σ.seat i).cards.count c + (landed σ i).count c ≤ 1 := by
  rw [← List.count_append, (v.cards i h).count_eq]
  exact List.nodup_iff_count.1 deck_nodup c

theorem valid.row_nodup (v : valid R σ) (h : i < σ.players.length) : (σ.seat i).row.flatten.Nodup :=
  List.nodup_iff_count.2 fun c => by
    have := v.once h c
    simp only [Player.cards, List.count_append] at this
    omega

theorem valid.centre_nodup (v : valid R σ) : σ.centre.flatten.Nodup :=
  List.nodup_iff_count.2 fun o => by
    by_cases h : o ∈ σ.centre.flatten
    · have once := v.once (v.owners o h) o.card
      have : σ.centre.flatten.count o ≤ (landed σ o.owner).count o.card := by
        simp only [landed, List.count, List.countP_map, List.countP_filter]
        exact List.countP_mono_left (by simp +contextual)
      omega
    · simp [List.count_eq_zero_of_not_mem h]

/-- Where no card lies twice, a card names its pile. -/
theorem pile_unique {α} {piles : List (List α)} {x y : List α} {a : α} (h : piles.flatten.Nodup)
    (hx : x ∈ piles) (hy : y ∈ piles) (ax : a ∈ x) (ay : a ∈ y) : x = y := by
  induction piles with
  | nil => cases hx
  | cons z piles ih =>
    simp only [List.flatten_cons, List.nodup_append, List.mem_flatten] at h
    grind

theorem valid.pile_eq {o x} (v : valid R σ) (hx : x ∈ σ.centre) (ho : o ∈ x) : pile σ o = some x := by
  cases e : pile σ o with
  | none => simp only [pile, List.find?_eq_none] at e; simpa [ho] using e x hx
  | some y =>
    exact congrArg some <|
      pile_unique v.centre_nodup (List.mem_of_find?_eq_some e) hx (by simpa using List.find?_some e) ho

end Ligretto
