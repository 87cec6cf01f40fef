"""Patterns for emoji and for face marks (顔文字), in the syntax of the `regex` package."""

# Some emoji are mostly used as bullets or signs, and so open what follows them.
EMOJI = (
    r"[♪♫♬♡☆\p{Emoji_Presentation}\p{M}]|\u200d\p{Emoji}"
    r"|(?![#*0-9©®™ℹ↔-↪▪▫▶◀◻◼☎☑⚠✔➡⬅-⬇〽Ⓜ‼⁉])\p{Emoji}"
)

# Between its brackets a face has an eye or a mouth, and no word: only symbols, and a few letters used for their shapes.
_FEATURE = r"[\^＾_＿´`｀'’˘ﾟ゜°•◕◔・･;；*＊><＞＜≧≦￣⌒∀ωДд▽∇‿☆@＠=＝๑눈]|[-−－][-−－.。]"
_ORDINARY_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}A-Za-zＡ-Ｚａ-ｚ0-9０-９]"
_SHAPE_LETTER = r"[oOｏＯTＴxXvVuUwmnqpbdc03０３ノﾉつっへヘロﾛヮワェエｪｴシｼツゝゞヽヾ皿益艸人口]"
_FACE_PART = rf"(?!\p{{L}}{{4}}|[03]{{2}})(?:{_SHAPE_LETTER}|(?!{_ORDINARY_LETTER})[^()（）\n])"
_BRACKETED = (
    rf"[(（](?=[^()（）\n]{{0,18}}(?:{_FEATURE}))(?:{_FACE_PART}){{2,20}}[)）]"
    r"|[(（](?:[TＴ].[TＴ]|\.\.)[)）]|ʕ[^ʕʔ\n]{2,10}ʔ"
    # A drop of sweat, a hand, a note or a question mark can stand for the closing bracket.
    r"|[(（][\^＾・･][-_.o]?[\^＾・･][;；ゞ♪?？]"
)

# Arms, hands and sparkles. A letter is one only if it is not part of a word.
_SIGN = (
    r"[\\＼/／*＊+＋:：;；=＝≡~～ﾟ゜°｡･✧✩✿ヽヾゝゞ゛ﾞ⊂⊃彡∑┌┐┏┓└┘┗┛╭╮╯╰━┻\p{Arabic}\p{Georgian}\p{Canadian_Aboriginal}]"
)
_LETTER = r"(?<![A-Za-z\p{Greek}])[mopqvbdwVｍｏｖΣφψσε](?![A-Za-z\d\p{Greek}字])"
_LEFT_ARM = rf"{_SIGN}|{_LETTER}|[(（<＜_]"
_RIGHT_ARM = (
    # A thought bubble comes first, because its dots are also signs.
    r"[.｡。]{1,3}[oｏ][OＯ○〇]?(?![A-Za-z])"
    rf"|{_SIGN}|{_LETTER}|[)）>＞_]|[Zz]z+|[ｦ-ﾟ]"
    # A wink's line ends in a star or a heart.
    r"|[-−－]+[☆★♡♥]"
    r"|ノシ|ノ(?![ーイウコズスッドブベミリルロン])|\((?=┻)|[つっ](?!\p{Hiragana})|[\"”←-↓](?<=[ノﾉ/].)"
)
_BARE = r"[\^＾][-_.o]?[\^＾][;；]?|[>＞]_?[<＜]|(?:orz|[:;]-?\))(?![A-Za-z])"

FACE = rf"(?:{_LEFT_ARM}){{0,6}}(?:{_BRACKETED})(?:{_RIGHT_ARM}){{0,20}}|{_BARE}"
