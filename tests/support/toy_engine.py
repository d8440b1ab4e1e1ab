"""A kind of engine that is as small as one can be. An engine's own process imports it from here."""

from dataclasses import replace

from core.engines.interface import Capability, Engine, Output
from core.engines.kinds.description import EngineKind


class Shouter(Engine):
    def translate(self, sentences, *, linked=False, wary=False):
        return [Output(sentence.upper(), confidence=1.0) for sentence in sentences]


class ShoutingKind(EngineKind):
    name = "shout"
    usage = ("shout",)
    explanation = "Shout only writes capitals."
    button = "Shout"
    capabilities = (Capability.CONFIDENCE,)

    def install(self, engine, folder, catalogue, progress):
        return replace(engine, version="1")

    def start(self, engine, folder, threads):
        return Shouter()
