import Proofs.Commutation
import Proofs.Dead
import Proofs.Score
import Proofs.Witnesses
