"""Words that belong to Venice, and so to no output of another city."""

import re

_PRODUCT = r"(?![ _-]?sim(?![a-z]))"
_STEMS = (
    # The city and its state.
    rf"venice{_PRODUCT}|venetian|venezi|veneto|serenissima|dogal|patrician|cittadin|procurat[oi]"
    # Its ground and water.
    r"|sestier|campiell|fondament[ae]\b|sal+iz+ad|sot+oporteg|lagoon|laguna"
    r"|grand canal|canal grande|acqua alta|gondol|traghett|barcarol|peater|burchi"
    # Its places.
    r"|rialto|s(?:ain)?t\.? mark|san marco|marzari|cannaregio|dorsoduro|giudecca|castello|san polo"
    r"|santa croce|murano|burano|ghetto|arsenal|ridotto|fondaco|fontego|broglio|zattere"
    # Its calendar and money.
    r"|carnival|carnevale|redentore|marangona|gioved[iì] grasso|ducat[aeio]?s?\b|zecchin"
    # Its sources.
    r"|catastic|sommarioni|tassini|dieci savi|archivio di stato"
    # The words of its register.
    r"|malvasi[ae]|furatol|bastion[ei]\b|magazen\b|pistor|forner\b|luganegher|frut+arol"
    r"|spezier\b|scaleter|calegher|marangon"
)
_WHOLE_WORDS = r"doges?|camp[oi]|call[ei]|rio|rii|riva|sold[oi]|lire|lido|sensa|(?:of|ca\.) (?:1740|1808)"
_PLAIN_ITALIAN = r"piazzett[ae]|contrad[ae]|"
_PLAIN_ITALIAN += r"bottegh?[ae]|osteri[ae]|scuol[ae]|casa|casin[oi]|chiesa|magazz?ino|spezier[a-z]+"


def _pattern(whole_words: str) -> re.Pattern[str]:
    """An underscore counts as a gap, so that a column's name is found too. The product's own name is not."""
    whole_word = rf"(?:{whole_words})(?![a-z0-9])"
    return re.compile(rf"(?<![a-z0-9])(?:(?:{_STEMS})[a-z]*|{whole_word})", re.IGNORECASE)


VENETIAN = _pattern(f"{_WHOLE_WORDS}|{_PLAIN_ITALIAN}")
# For assumptions and styles, which must know the words of any Italian city's register.
ONLY_VENETIAN = _pattern(_WHOLE_WORDS)


def venetian_words(text: str, pattern: re.Pattern[str] = VENETIAN) -> list[str]:
    """Each Venetian word in a text, with a little of what stands around it."""
    return [text[max(found.start() - 40, 0) : found.end() + 40] for found in pattern.finditer(text)]
