from tagstress.formats.documents import read_document


def read(body):
    namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
    return read_document(f'<PcGts xmlns="{namespace}"><Page>{body}</Page></PcGts>')


def reading(text, attributes=""):
    return f"<TextEquiv {attributes}><Unicode>{text}</Unicode></TextEquiv>"


def region(name, body=None):
    return f'<TextRegion id="{name}">{body or reading(name)}</TextRegion>'


def line(*words, text=""):
    return f"<TextLine>{''.join(f'<Word>{reading(word)}</Word>' for word in words)}{reading(text)}</TextLine>"


def test_nested_groups_give_each_region_once():
    order = """<ReadingOrder><UnorderedGroup>
        <OrderedGroup>
            <RegionRefIndexed index="10" regionRef="b"/>
            <UnorderedGroupIndexed index="2"><RegionRef regionRef="d"/></UnorderedGroupIndexed>
        </OrderedGroup>
        <RegionRef regionRef="table"/><RegionRef regionRef="d"/><RegionRef regionRef="gone"/>
    </UnorderedGroup></ReadingOrder>"""
    table = f'<TableRegion id="table">{region("x")}{region("y")}</TableRegion>'
    document = read(order + region("a") + region("b") + table + region("d"))
    assert (document.format, document.text.split()) == ("page", ["d", "b", "x", "y", "a"])


def test_text_only_on_words():
    word = f'<Word id="w"><Coords points="5,2 9,2 9,7 4,7"/>{reading("map", "conf=" + repr("0.5"))}</Word>'
    document = read(region("r", f"<TextLine>{word}</TextLine>" + line("of", "Rome")))
    assert document.text == "map\nof Rome"
    assert (document.words.ids[0], document.words.confidences[0]) == ("w", 0.5)
    assert document.words.boxes[0].tolist() == [4, 2, 9, 7]


def test_text_only_on_a_region():
    document = read(region("r", line() + reading("old li-\nbrary\nmap")))
    assert (document.text, document.words.ids) == ("old library\nmap", ["r"] * 3)


def test_text_on_several_levels_is_read_once():
    inner = region("in", line("old", "map", text="old map") + reading("old map"))
    assert read(region("out", inner + reading("old map"))).text == "old map"


def test_the_line_says_where_the_spaces_are():
    assert read(region("r", line("old", ",", "torn", ".", text="old, torn."))).text == "old, torn."


def test_the_line_stands_in_for_words_that_hold_less():
    for words in (["old", ""], ["old"], ["map"]):
        assert read(region("r", line(*words, text="old map"))).text == "old map"
    assert read(region("r", line("old", "map", text="old"))).text == "old map"


def test_the_lowest_index_is_the_main_text():
    assert read(region("r", reading("rnap", 'index="2"') + reading("map", 'index="1"'))).text == "map"
