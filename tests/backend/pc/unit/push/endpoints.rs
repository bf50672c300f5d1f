//! The guard on strings and addresses alone: nothing here is resolved or dialled.

use regy::domain::{
    error::Code,
    push::endpoint::{Endpoint, is_public, trusted_origin},
};

#[test]
fn only_addresses_of_the_public_internet_are_public() {
    let public = "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.20.0.0 \
                  223.255.255.255 2607:f8b0::1 2001:4860::1 2001:200::1 ::ffff:17.0.0.1 64:ff9b::17.0.0.1";
    let other = "0.0.0.0 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.0.1 169.254.0.1 172.16.0.0 \
                 172.31.255.255 192.0.0.8 192.0.2.1 192.168.1.1 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 \
                 240.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 \
                 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1::1 3fff::1 fc00::1 fd7a::1 fe80::1 fec0::1 ff02::1";
    for (addresses, expected) in [(public, true), (other, false)] {
        for address in addresses.split_whitespace() {
            assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
        }
    }
}

#[test]
fn an_endpoint_is_https_and_public_however_it_is_spelt_unless_its_origin_is_named() {
    let trusted = [trusted_origin("HTTP://Push.Lan:8080/").unwrap()];
    let judge = |text: &str| Endpoint::parse(text, &trusted).map(|it| it.is_trusted).map_err(|it| it.code);
    for (expected, texts) in [
        (Ok(false), "https://push.example/a?token=b https://1.1.1.1:8443/a https://push.lan:8080/a"),
        (Ok(true), "http://push.lan:8080/a"),
        (
            Err(Code::PushDenied),
            "http://push.example/a http://push.lan/a http://push.lan.example:8080/a file:///a https://127.1/a \
             https://2130706433/a https://0x7f.0.0.1/a https://0177.0.0.1/a https://127.0.0.1./a https://[::1]/a \
             https://[::ffff:7f00:1]/a https://１２７.0.0.1/a https://10.0.0.1\\@push.example/a",
        ),
        (
            Err(Code::InvalidMessage),
            "push.example https:// https://a:b@push.example/ http://push.lan:8080@b.example/",
        ),
    ] {
        for text in texts.split_whitespace() {
            assert_eq!(judge(text), expected, "{text}");
        }
    }
    let of_length = |bytes| judge(&format!("{:a<bytes$}", "https://push.example/"));
    assert_eq!([2048, 2049].map(of_length), [Ok(false), Err(Code::InvalidMessage)]);
    assert!(trusted_origin("https://push.lan/up").unwrap_err().contains("write `https://push.lan`"));
    assert!(trusted_origin("push.lan:8080").is_err());
}
