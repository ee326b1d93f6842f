import Protocol.Main
