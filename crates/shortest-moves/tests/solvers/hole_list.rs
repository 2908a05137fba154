use shortest_moves::{Hex, HoleList};

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 11] = [
        b"1,0\n5,-2\n".into(),
        b"\xef\xbb\xbf1,0\r\n5,-2".into(),
        b"1;0;\r;;\r5;-2;\r\x1a".into(),
        b"Pi\xe8ces, 3 May 2026\n\n\"x\",\"y\"\n\"1\",\"0\"\n\"5\",\"-2\"\n".into(),
        b"sep=;\nY;X\n0;1\n-2;5\n".into(),
        b"y pos,x pos\n0,1\n\x962,5\n".into(),
        b"# two pieces\n 1\t0 \n(5, -2) # far\n".into(),
        "1,\u{a0}0\n5,\u{2212}2\n".into(),
        utf16("\u{feff}1,0\r\n5,-2\r\n", u16::to_le_bytes),
        utf16("\u{feff}1,0\n5,-2\n", u16::to_be_bytes),
        b"\xd4\xe8\xe3\xf3\xf0\xfb\n1,0\n5,-2".into(),
    ];
    for file in files {
        assert_eq!(
            HoleList::parse(&file).unwrap().holes(),
            [Hex::new(1, 0), Hex::new(5, -2)],
            "{file:?}"
        );
    }
    assert_eq!(HoleList::parse(b"x,y\n").unwrap().holes(), []);
}

#[test]
fn a_bad_line_is_named_and_never_skipped() {
    for (file, start) in [
        ("1,0\n\n2,x\n", "line 3: \"2,x\" is not a hole"),
        ("l,0\n2,1\n", "line 1: \"l,0\" is not a hole"),
        ("null,0\n2,1\n", "line 1: \"null,0\""),
        ("1,0\n5,(1)\n", "line 2: \"5,(1)\""),
        ("#REF!,#REF!\n2,1\n", "line 1: \"#REF!"),
        ("2,1\n#N/A,0\n", "line 2: \"#N/A"),
        ("about 1,0\n2,1\n", "line 1: \"about"),
        ("1,0,3\n", "line 1: \"1,0,3\""),
        ("1,0\nthe end\n", "line 2: \"the end\""),
        ("1,0\n\u{feff}5,2\n", "line 2: \"\\u{feff}5,2\""),
        ("1\0,\x000\0", "line 1: \"1\\0,"),
        ("nothing here\n", "line 1: \"nothing here\""),
    ] {
        let error = HoleList::parse(file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn an_error_quotes_windows_1252_text_as_it_was_typed() {
    let error = HoleList::parse(b"1,0\n\x805,\x932\x94\n").unwrap_err().to_string();
    assert!(error.starts_with("line 2: \"€5,“2”\" is not a hole"), "{error}");
}
