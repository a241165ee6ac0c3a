from referee.web.table import own_tables
from tests.driver import Phone


def test_the_laptop_gets_a_phone_back_to_its_table_as_host(app, host):
    link = Phone(app).open(own_tables.address(app)).html.select_one("details a")["href"]
    locked_out = Phone(app, address="192.168.1.20")
    locked_out.open(link)
    assert locked_out.open(f"{host.table}/host").status == 200


def test_it_takes_both_the_laptop_and_the_address_that_it_printed(app, host):
    assert Phone(app, address="192.168.1.20").open(own_tables.address(app)).status == 404
    assert Phone(app).open("/own/угадал").status == 404
